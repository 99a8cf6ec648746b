// Runs the custom transport of docs/backends/custom-transport.md against a real server.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { snippet } from '../../support/docs.js';
import { chatWith } from '../conversation/support.js';
import { serve } from '../server/support/serve.js';

const CONFIG = '{"rate":0.123456789012345678,"account":2512292042121000001}';

test('the documented transport sends back every digit', async (t) => {
  const code = snippet('backends/custom-transport.md', 'Write your own transport', 'js');
  const module = code.replace('tool-confirmation/core', new URL('../../../src/core.ts', import.meta.url).href);
  const { myTransport } = await import(`data:text/javascript,${encodeURIComponent(module)}`);
  const bodies = [];
  const server = await serve(async (request, response) => {
    bodies.push(await text(request));
    const asking = `{"reply":"May I?","request":{"id":"one","tools":[{"name":"pay","config":${CONFIG}}]}}`;
    response.end(request.url === '/ask' ? asking : '[{"key":"pay","text":"Paid"}]');
  });
  t.after(server.close);

  const chat = chatWith(myTransport(server.url));
  await chat.turns.send('Pay');
  await chat.confirm();
  await chat.idle();
  assert.ok(bodies[1].includes(CONFIG), bodies[1]);
  assert.deepEqual(chat.statuses(), ['succeeded']);
});
