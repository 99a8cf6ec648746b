// Runs the server of docs/backends/emissary.md as it is written there. The conformance suite runs the other pages'.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { startScript } from '../../backends/start.js';
import { snippet } from '../../support/docs.js';
import { Client } from './support/client.js';

const FOLDER = new URL('../../backends/.cache/emissary/', import.meta.url);

/** What the reader would bring. */
const APP = `
  import { scriptedStep } from '../../lib/bank.js';
  export { transferFunds } from '../../lib/bank.js';
  export const propose = (question) => scriptedStep(question, []).calls[0].args;`;
const MOUNT = `
  import { serve } from '../../lib/http.js';
  serve(0, '/', (body) => POST(Response.json(body)));`;

it('emissary.md serves a transfer that waits for confirmation', async (test) => {
  const server = new URL('server.js', FOLDER);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(new URL('app.js', FOLDER), APP);
  writeFileSync(server, snippet('backends/emissary.md', 'The server', 'js') + MOUNT);
  const { url, stop } = await startScript([fileURLToPath(server)]);
  test.after(stop);
  const client = new Client({ protocol: 'emissary', endpoint: url, assistantId: 'bank' });

  assert.deepEqual((await client.send('Transfer $300 to Eve')).statuses, []);
  assert.ok(!(await client.decide([false], 'declined')).statuses.includes('succeeded'));
  await client.send('Transfer $200 to Bob');
  const [outcome] = (await client.decide([true])).of('outcome');
  assert.deepEqual([outcome?.status, outcome?.text], ['succeeded', '{"result":"Transferred $200 to Bob."}']);
});
