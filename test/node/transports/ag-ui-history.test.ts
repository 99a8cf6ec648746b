// What the AG-UI transport makes of servers that have no history, and of a line that breaks.
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { agUiTransport } from '../../../src/core.js';
import { serve } from '../server/support/serve.js';

let reply;
const methods = [];
const server = await serve((request, response) => (methods.push(request.method), reply(response)));
after(server.close);

const transport = agUiTransport({ endpoint: `${server.url}/agent` });
const { signal } = new AbortController();
const turn = { conversationId: 'c', history: [], signal, keepAlive() {}, saveState: assert.fail };

async function opened() {
  const events = [];
  for await (const event of transport.open(turn)) events.push(event);
  return events;
}

it('finds no history on another server, and sends it nothing that could start a run', async () => {
  for (const [status, body] of [[404], [405], [501], [200, '<!doctype html>'], [200, '{"ok":true}']]) {
    reply = (response) => response.writeHead(status).end(body);
    assert.deepEqual([await transport.list({ limit: 20 }, turn), await opened()], [undefined, []]);
  }
  assert.deepEqual([...new Set(methods)], ['GET']);
});

it('does not take a failure for an empty history', async () => {
  for (const status of [401, 500]) {
    reply = (response) => response.writeHead(status).end();
    await assert.rejects(transport.list({ limit: 20 }, turn), new RegExp(`HTTP ${status}`));
    await assert.rejects(opened(), new RegExp(`HTTP ${status}`));
  }
});

it('does not take the start of a conversation for the whole', async () => {
  reply = (response) =>
    response.writeHead(200, { 'tool-confirmation-owner': 'a' }).end('data: {"type":"user","text":"Hi"}\n\n');
  await assert.rejects(opened(), /connection was lost/);
});
