import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { describe, it } from 'node:test';
import { agUiTransport, scriptedProvider, type Provider } from '../../../src/core.js';
import { MAX_BYTES } from '../../../src/model/request/limits.js';
import { parseJson } from '../../../src/model/json/parse-json.js';
import { toNodeHandler } from '../../../src/server.js';
import { Client } from '../assistant/support/client.js';
import { pay } from '../assistant/support/fixtures.js';
import { bank, textOf } from './support/bank.js';
import { serve } from './support/serve.js';
import { post, readRun, say, type Wire } from './support/wire.js';

/** A scripted model that makes the calls which a message lists, and says how long their results are. */
const measurer = scriptedProvider(({ text, results }) => {
  if (results.length) return results.map(({ block }) => String(block.content).length).join(' ');
  return text.startsWith('[') ? { calls: parseJson(text) as never } : 'Hello.';
});

/** A scripted model that never ends its reply. */
function endless(piece: string) {
  const sent = { characters: 0 };
  const provider: Provider = {
    name: 'Scripted: endless',
    async *respond() {
      for (;;) yield ((sent.characters += piece.length), { type: 'text', delta: piece });
    },
  };
  return { provider, sent };
}

/** Waits until a count has stood still for many turns of the event loop. */
async function settled(count: () => number): Promise<number> {
  for (let last = -1, still = 0; still < 50; last = count(), await new Promise(setImmediate)) {
    still = last === count() && last > 0 ? still + 1 : 0;
  }
  return count();
}

describe('Large results', () => {
  it('are cut for the client and whole for the model, and the chat goes on', async (t) => {
    const tool = { suggestConfirmation: false, handler: ({ amount }: Wire) => '"'.repeat(amount) };
    const { handler, ledger, send } = bank({ tool, assistant: { provider: measurer } });
    const server = await serve(toNodeHandler(handler));
    t.after(server.close);
    const client = new Client(agUiTransport({ endpoint: server.url, headers: { 'x-user': 'ann' } }));
    for (const sizes of [[4_300_000], Array(5).fill(1_700_000)]) {
      const { ends, text } = await client.send(pay(...sizes));
      assert.equal(text, sizes.join(' '));
      assert.deepEqual(
        ends.map(({ status, text }) => [status, text!.split('\n')[1]]),
        sizes.map((size) => ['succeeded', `[${size - 250_000} more characters are not shown.]`]),
      );
    }
    assert.equal((await client.send('hi')).text, 'Hello.');

    const statusOf = (await ledger.listCalls({ user: 'ann' })).map(({ id }) => id);
    const status = await (await send({ threadId: client.conversationId, statusOf })).text();
    assert.ok(status.length < MAX_BYTES / 4 && JSON.parse(status).calls.length === 6);
  });

  it('keep their status where their card is too large to send', async () => {
    const render = { result: () => ({ type: 'text', content: 'x'.repeat(MAX_BYTES) }) as never };
    const { events } = await bank({ tool: { render } }).run(say('t', pay(5)));
    assert.deepEqual(events.find(({ type }) => type === 'TOOL_CALL_RESULT')!.metadata.outcome, {
      status: 'succeeded',
      text: 'The result is too large to show.',
      data: 'Paid 5.',
      notes: [{ code: 'serverCardTooLarge', message: 'The result is too large to show.' }],
    });
  });
});

describe("A model's reply", () => {
  it('is sent in pieces that fit a frame, and split no character', async () => {
    const text = `a${'😀'.repeat(200_000)}`;
    const run = await bank({ assistant: { provider: scriptedProvider(() => text) } }).run(say('t', 'hi'));
    const pieces = run.events.flatMap(({ delta }) => delta ?? []);
    assert.ok(textOf(run) === text && pieces.length === 2 && pieces.every((piece) => piece.isWellFormed()));
  });

  it('waits for a client that does not read, and ends at the limit', async () => {
    const { provider, sent } = endless('x'.repeat(4000));
    const response = await bank({ assistant: { provider } }).send(say('t', 'hi'));
    assert.ok((await settled(() => sent.characters)) < 1_000_000);
    assert.equal((await readRun(response)).events.at(-1)!.code, 'serverReplyTooLarge');
  });

  it("waits for Node's socket too, and ends when that closes", async (t) => {
    const { provider, sent } = endless('\0'.repeat(4000));
    const { handler } = bank({ assistant: { provider } });
    const mounted = toNodeHandler(handler);
    let buffered = () => 0;
    const server = await serve((source, target) => ((buffered = () => target.writableLength), mounted(source, target)));
    t.after(server.close);
    const headers = Object.fromEntries(post(server.url, '').headers);
    const idle = request(server.url, { method: 'POST', headers }).end(JSON.stringify(say('t', 'hi')));
    await once(idle, 'response');
    assert.ok((await settled(() => sent.characters)) < MAX_BYTES && buffered() < 1_000_000);
    idle.destroy();
    await handler.close();
  });
});

it('drops progress that a client does not take, and never the result', async () => {
  const handler = (_: unknown, { progress }: Wire) => {
    for (let count = 0; count < 20_000; count++) progress(count / 20_000);
  };
  const { events, statuses } = await bank({ tool: { handler } }).run(say('t', pay(5)));
  assert.ok(events.length < 3000);
  assert.deepEqual(statuses, ['succeeded']);
});
