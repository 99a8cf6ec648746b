import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agUiTransport } from '../../../src/core.js';
import { toNodeHandler } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { pay } from '../assistant/support/fixtures.js';
import { bank } from './support/bank.js';
import { serve } from './support/serve.js';
import { say } from './support/wire.js';

const found = { handler: () => ({ order: 'A-1' }), render: { result: () => 'Found.' } };

/** All that a browser is sent of one call: in its run, and when it asks how the call stands. */
async function sentOf(tool: object): Promise<string> {
  const { run, send, ledger } = bank({ tool });
  const { events } = await run(say('t', pay(5)));
  const statusOf = (await ledger.listCalls({ user: 'ann' })).map(({ id }) => id);
  return JSON.stringify(events) + (await (await send({ threadId: 't', statusOf })).text());
}

describe('The output of a tool that draws its own result', () => {
  it('reaches the client beside the drawing', async (t) => {
    const server = await serve(toNodeHandler(bank({ tool: found }).handler));
    t.after(server.close);
    const client = new Client(agUiTransport({ endpoint: server.url, headers: { 'x-user': 'ann' } }));
    const [end] = (await client.send(pay(5))).ends;
    assert.deepEqual([end.text, end.data], ['Found.', '{"order":"A-1"}']);
  });

  it('is in the record too, and is not repeated where nothing is drawn', async () => {
    assert.equal((await sentOf(found)).match(/"data":/g)?.length, 2);
    assert.doesNotMatch(await sentOf({ handler: found.handler }), /"data":/);
  });

  it('stays on the server where `toResult` leaves it out', async () => {
    const toResult = (_, id) => ({ type: 'tool_result', tool_use_id: id, content: 'One order.' });
    const sent = await sentOf({ ...found, toResult });
    assert.ok(sent.includes('Found.') && !sent.includes('A-1'));
  });

  it('is left out where it is too large', async () => {
    assert.doesNotMatch(await sentOf({ ...found, handler: () => ['x'.repeat(250_000)] }), /"data":/);
  });
});
