// Runs the code of docs/backends as it is written there.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { startScript } from '../../backends/start.js';
import { snippet } from '../../support/docs.js';
import { Client, type Protocol } from './support/client.js';

const BACKENDS = new URL('../../backends/', import.meta.url);

const from = (file: string): string => JSON.stringify(new URL(file, BACKENDS).href);

/** Writes a page's code beside the packages that it imports, with the `app.js` that the reader would bring. */
function writeServer(page: string, path: string, model?: string): string {
  const folder = new URL(`.cache/${page}/`, BACKENDS);
  const code = snippet(`backends/${page}.md`, 'The server', 'js');
  const app = `
    import { scriptedStep } from ${from('lib/bank.js')};
    export { transferFunds } from ${from('lib/bank.js')};
    export const propose = (question) => scriptedStep(question, []).calls[0].args;
    ${model ? `export * from ${from(model)};` : ''}`;
  const mount = `
    import { serve } from ${from('lib/http.js')};
    serve(0, '${path || '/'}', (body) => POST(Response.json(body)));`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL('app.js', folder), app);
  writeFileSync(new URL('server.js', folder), code + (code.includes('function POST') ? mount : ''));
  return fileURLToPath(new URL('server.js', folder));
}

const PAGES: [page: string, protocol: Protocol, path: string, model?: string][] = [
  ['adk', 'adk', '', 'models/adk.js'],
  ['ai-sdk', 'ai-sdk', '/api/chat', 'models/ai-sdk.js'],
  ['emissary', 'emissary', ''],
];

describe('the code of docs/backends', () => {
  for (const [page, protocol, path, model] of PAGES) {
    it(`${page}.md serves a transfer that waits for confirmation`, async (test) => {
      const env = { PORT: '0', APPROVAL_SECRET: 'a secret for this test alone' };
      const { url, stop } = await startScript([writeServer(page, path, model)], env);
      test.after(stop);
      const client = new Client({ protocol, endpoint: url + path, assistantId: 'bank' });

      assert.deepEqual((await client.send('Transfer $300 to Eve')).statuses, []);
      assert.ok(!(await client.decide([false], 'declined')).statuses.includes('succeeded'));
      await client.send('Transfer $200 to Bob');
      const [outcome] = (await client.decide([true])).of('outcome');
      assert.deepEqual([outcome?.status, outcome?.text], ['succeeded', '{"result":"Transferred $200 to Bob."}']);
    });
  }
});
