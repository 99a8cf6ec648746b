import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { FINISHED } from '../support/frames.js';
import { recorded } from '../support/recordings.js';

const EDITED = { amount: 150, recipient: 'Bob' };

describe('Microsoft Agent Framework', () => {
  it('keeps confirm_changes out of the transcript and the history', async (test) => {
    const { client, network } = recorded(test, 'agent-framework/batch');
    const events = [...(await client.send('Go')).events, ...(await client.decide([true, true])).events];
    network.stream(FINISHED);
    await client.send('Next');
    assert.doesNotMatch(JSON.stringify([events, network.sent]), /confirm_changes/);
    assert.equal(events.filter(({ type }) => type === 'outcome').length, 2);
  });

  it("shows an application's own tool of that name", async (test) => {
    const change = (body: string) => body.replaceAll('transfer_funds', 'confirm_changes');
    const { client } = recorded(test, 'agent-framework/edit', { change });
    const calls = (await client.send('Go')).of('call').filter(({ config }) => config);
    assert.deepEqual(
      calls.map(({ name, config }) => [name, config]),
      [['confirm_changes', { amount: 200, recipient: 'Bob' }]],
    );
  });

  it('offers a batch as all or none', async (test) => {
    const { client } = recorded(test, 'agent-framework/batch');
    await client.send('Go');
    assert.deepEqual(
      client.request.calls.map(({ required }) => required),
      [true, true],
    );
  });

  it('sends an edit as editedArgs', async (test) => {
    const { client, network } = recorded(test, 'agent-framework/edit');
    await client.send('Go');
    const { hint, required } = client.request.calls[0]!;
    assert.deepEqual([hint, required, client.capabilities?.edits], [undefined, undefined, true]);
    assert.deepEqual((await client.decide([{ config: EDITED }])).statuses, ['succeeded']);
    assert.deepEqual(network.last.body.resume[0].payload, { approved: true, editedArgs: EDITED });
  });

  it('sends an edit beside accepted, where the schema has no editedArgs', async (test) => {
    const change = (body: string) => body.replaceAll('editedArgs', 'other');
    const { client, network } = recorded(test, 'agent-framework/edit', { change });
    await client.send('Go');
    assert.equal(client.capabilities?.edits, true);
    await client.decide([{ config: EDITED }]);
    assert.deepEqual(network.last.body.resume[0].payload, { accepted: true, ...EDITED });
  });

  it("does not take a tool's argument named reason for a reason to decline", async (test) => {
    const change = (body: string) => body.replaceAll('recipient', 'reason');
    const { client, network } = recorded(test, 'agent-framework/edit', { change });
    await client.send('Go');
    await client.decide([{ approved: false, reason: 'No' }]);
    assert.deepEqual([client.capabilities?.reasons, network.last.body.resume[0].payload], [false, { approved: false }]);
  });

  it('reopens the card when an edit is refused', async (test) => {
    const { client } = recorded(test, 'agent-framework/bad-edit');
    await client.send('Go');
    const { error } = await client.decide([{ config: { ...EDITED, amount: 1.5 } }]);
    assert.equal(error?.refused, true);
    assert.match(error.message, /invalid type for edited argument 'amount'/);
  });
});
