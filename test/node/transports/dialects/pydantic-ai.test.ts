import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { FINISHED } from '../support/frames.js';
import { scripted, type Body } from '../support/network.js';
import { recorded } from '../support/recordings.js';

describe('Pydantic AI', () => {
  it('shows the call without the message that repeats it, and sends an edit', async (test) => {
    const { client, network } = recorded(test, 'pydantic-ai/edit');
    await client.send('Go');
    const { config, hint } = client.request.calls[0]!;
    assert.deepEqual([config, hint], [{ amount: 200, recipient: 'Bob' }, undefined]);
    const editedArgs = { amount: 150, recipient: 'Bob' };
    assert.deepEqual((await client.decide([{ config: editedArgs }])).statuses, ['succeeded']);
    assert.deepEqual(network.last.body.resume[0].payload, { approved: true, editedArgs });
  });

  it('keeps a message that has other arguments than the call', async (test) => {
    const change = (body: string) => body.replace('Bob\\"})?', 'Robert\\"})?');
    const { client } = recorded(test, 'pydantic-ai/edit', { change });
    await client.send('Go');
    assert.match(client.request.calls[0]!.hint!, /Robert/);
  });

  const outcomes = {
    retried: 'failed',
    failed: 'failed',
    denied: 'failed',
    skipped: 'skipped',
    interrupted: 'unknown',
  };
  for (const [outcome, status] of Object.entries(outcomes)) {
    it(`shows a confirmed call that was ${outcome} as ${status}, and as nothing else before`, async (test) => {
      const { client } = recorded(test, 'pydantic-ai/retry', { change: (body) => body.replace('retried', outcome) });
      await client.send('Go');
      assert.deepEqual((await client.decide([true])).statuses, [status]);
    });
  }

  it('shows ModelRetry as failed where nobody was asked', async (test) => {
    const outcomes = (await recorded(test, 'pydantic-ai/ungated-retry').client.send('Go')).of('outcome');
    assert.deepEqual(
      outcomes.map(({ status, text }) => [status, text]),
      [['failed', 'Unknown recipient']],
    );
  });

  it('does not take the reason for declining, which comes back as the result, for a run', async (test) => {
    const { client } = recorded(test, 'pydantic-ai/decline');
    await client.send('Go');
    const outcomes = (await client.decide([{ approved: false, reason: '{"ok": true}' }])).of('outcome');
    assert.deepEqual(
      outcomes.map(({ status, text }) => [status, text]),
      [['declined', undefined]],
    );
  });

  it('sends back the signed reasoning, and the outcome of a result', async (test) => {
    const { client, network } = recorded(test, 'pydantic-ai/retry');
    await client.send('Go');
    await client.decide([true]);
    network.stream(FINISHED);
    await client.send('Next');
    const [, reasoning, call, result]: Body[] = network.last.body.messages;
    assert.deepEqual([reasoning.role, reasoning.content, call.role], ['reasoning', 'This needs a tool.', 'assistant']);
    assert.equal(JSON.parse(reasoning.encryptedValue).signature, 'scripted-signature');
    assert.equal(JSON.parse(result.encryptedValue).pydantic_ai.outcome, 'retried');
  });

  it('sends reasoning to its AI SDK adapter without the id that version 2.33 refuses', async (test) => {
    const { client, network } = scripted(test, 'ai-sdk');
    const providerMetadata = { pydantic_ai: { signature: 'signed' } };
    network.stream(
      { type: 'reasoning-delta', id: 'thought', delta: 'Hm.', providerMetadata },
      { type: 'reasoning-end', id: 'thought' },
      { type: 'text-delta', id: 'text', delta: 'Hello.' },
      { type: 'finish' },
    );
    await client.send('Go');
    network.stream({ type: 'finish' });
    await client.send('Next');
    const [reasoning] = network.last.body.messages[1].parts;
    assert.deepEqual(reasoning, { type: 'reasoning', text: 'Hm.', state: 'done', providerMetadata });
  });
});
