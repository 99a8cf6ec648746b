import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { FINISHED } from '../support/frames.js';
import type { Body } from '../support/network.js';
import { recorded } from '../support/recordings.js';

/** Agno reads its answers from the tool messages that end the history. */
const answersOf = ({ messages }: Body): unknown[] =>
  messages
    .slice(messages.findLastIndex(({ role }: Body) => role !== 'tool') + 1)
    .map(({ toolCallId, content }: Body) => [toolCallId, JSON.parse(content)]);

describe('Agno', () => {
  it('shows its open calls on a card, with no edits, and its text once', async (test) => {
    const { client } = recorded(test, 'agno/batch', { options: { acceptsEdits: true } });
    assert.deepEqual((await client.send('Go')).texts, ['Working on it.']);
    assert.deepEqual(
      client.request.calls.map(({ name, config, hint }) => [name, config, hint]),
      [
        ['transfer_funds', { amount: 500, recipient: 'Charlie' }, undefined],
        ['close_account', { account_id: 'ACC123' }, undefined],
      ],
    );
    assert.deepEqual(client.capabilities, { edits: false, reasons: true, safeResend: false });
  });

  it('answers in tool messages, and shows the confirmed call once', async (test) => {
    const { client, network } = recorded(test, 'agno/batch');
    await client.send('Go');
    const ids = client.request.calls.map(({ id }) => id);
    const reply = await client.decide([true, { approved: false, reason: 'Keep it' }]);
    assert.equal(network.last.body.resume, undefined);
    assert.deepEqual(answersOf(network.last.body), [
      [ids[0], { accepted: true }],
      [ids[1], { accepted: false, note: 'Keep it' }],
    ]);
    assert.deepEqual([reply.statuses, reply.of('call'), reply.of('request')], [['succeeded'], [], []]);

    network.stream(FINISHED);
    await client.send('Next');
    assert.deepEqual([answersOf(network.last.body), network.last.body.threadId], [[], network.sent[0]!.body.threadId]);
  });

  for (const cause of ['declined', 'expired', 'superseded'] as const) {
    it(`says no for a card that is ${cause}`, async (test) => {
      const { client, network } = recorded(test, 'agno/throw');
      await client.send('Go');
      await client.decide([false], cause);
      assert.deepEqual(answersOf(network.last.body), [[client.request.calls[0]!.id, { accepted: false }]]);
    });
  }

  it('shows a tool that raised as failed', async (test) => {
    const { client } = recorded(test, 'agno/throw');
    await client.send('Go');
    const outcomes = (await client.decide([true])).of('outcome');
    assert.deepEqual(
      outcomes.map(({ status, text }) => [status, text]),
      [['failed', 'Unknown recipient']],
    );
  });

  it('does not ask about a call that ran and returned nothing', async (test) => {
    const reply = await recorded(test, 'agno/no-result').client.send('Go');
    assert.deepEqual([reply.labels, reply.of('request')], [['answered'], []]);
  });

  it('tells such a call from one that waits beside it', async (test) => {
    const { client } = recorded(test, 'agno/ungated-beside');
    assert.deepEqual((await client.send('Go')).labels, ['answered']);
    assert.deepEqual(
      client.request.calls.map(({ name }) => name),
      ['close_account'],
    );
  });

  it("leaves a page tool's call to the page", async (test) => {
    const pageTools = [{ name: 'transfer_funds', description: '', parameters: {} }];
    const reply = await recorded(test, 'agno/throw').client.send('Go', { pageTools });
    assert.deepEqual([reply.of('page-call').length, reply.of('request')], [1, []]);
  });

  it("makes no card of another server's open call", async (test) => {
    const { client } = recorded(test, 'agno/throw', { change: (body) => body.replaceAll('"agno"', '"other"') });
    assert.deepEqual((await client.send('Go')).of('request'), []);
  });
});
