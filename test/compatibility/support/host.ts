import express from 'express';
import { request as forward } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { BACKENDS, startScript } from '../../backends/start.js';
import { pageWith } from '../../e2e/support/site.js';
import { serve } from '../../node/server/support/serve.js';
import { bankAssistant, bankTools } from './bank.js';
import { entryOf } from './builds.js';

const inPage = (statement: string) => `<script type="module">
  import * as core from '/program/core.js';
  import { bankAssistant, bankTools } from '/program/bank.js';
  const tools = bankTools(core, (call) => fetch('/ran', { method: 'POST', body: JSON.stringify(call) }));
  const chat = document.querySelector('assistant-chat');
  ${statement}
</script>`;

const chat = (attributes: string) => `<assistant-chat ${attributes}></assistant-chat>`;

/** Each place where a conversation's tools can run. An endpoint is part of a storage key, so none names a port. */
export const HOMES = {
  'own-server': { body: chat('endpoint="/agent"') },
  'own-server-local': { body: chat('endpoint="/agent" persist="local" user-id="ann"') },
  'page-tools': { body: chat('endpoint="/toolless"') + inPage('chat.pageTools = tools;') },
  'in-page': { body: chat('') + inPage('chat.transport = bankAssistant(core, tools);') },
  'ag-ui': { body: chat('endpoint="/backend/agent"'), backend: 'tanstack' },
  'ai-sdk': { body: chat('protocol="ai-sdk" endpoint="/backend/api/chat" backend-accepts-edits'), backend: 'ai-sdk-7' },
  adk: { body: chat('protocol="adk" endpoint="/backend" assistant-id="bank_editable"'), backend: 'adk' },
  emissary: { body: chat('protocol="emissary" endpoint="/backend" assistant-id="bank"'), backend: 'emissary' },
};

/** The bank and a build's `core` entry, bundled for a page, by file name. */
async function bundleProgram(dist: string) {
  const entry = { core: path.join(dist, 'lib/core.js'), bank: fileURLToPath(new URL('bank.ts', import.meta.url)) };
  const lib = { entry, formats: ['es' as const] };
  const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { lib, write: false } });
  return new Map(output.map(({ fileName, code }) => [fileName, code]));
}

const proxyTo = (url: string) => (request, response) => {
  const { method, headers } = request;
  const upstream = forward(url + request.url, { method, headers }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode, reply.headers));
  });
  request.pipe(upstream.on('error', () => response.destroy()));
};

/** A site with a chat at `/`. `widget` and `server` are the `dist` folders of two builds, and `db` holds the ledger. */
export async function startHost(
  home: keyof typeof HOMES,
  { widget, server, db, backendEnv = {}, approval = undefined },
) {
  const { body, backend: name } = HOMES[home];
  const backend = name && (await startScript(BACKENDS[name].command, backendEnv));
  const [core, { createHandler, sqlLedger, toNodeHandler }] = await Promise.all([
    entryOf(server, 'core'),
    entryOf(server, 'server'),
  ]);
  const ran = [];
  const ledger = await sqlLedger(db);
  const mount = (tools) =>
    toNodeHandler(createHandler({ assistant: bankAssistant(core, tools), ledger, identify: () => 'ann' }));
  let program;

  const app = express()
    .get('/', (_, response) => response.send(pageWith(body)))
    .get('/blank', (_, response) => response.send('<!doctype html>'))
    .use('/widget', express.static(path.join(widget, 'browser')))
    .get('/program/:file', async ({ params }, response) => {
      response.type('js').send((await (program ??= bundleProgram(widget))).get(params.file));
    })
    .post('/ran', express.json({ type: '*/*' }), (request, response) => response.json(ran.push(request.body)))
    .use('/agent', mount(bankTools(core, (call) => ran.push(call)).map((tool) => ({ ...tool, approval }))))
    .use('/toolless', mount([]));
  if (backend) app.use('/backend', proxyTo(backend.url));
  const site = await serve(app);

  return {
    url: site.url,
    /** Every execution so far, as `{tool, args}`. */
    ran: async () => (backend ? (await fetch(`${backend.url}/ledger`)).json() : [...ran]),
    async close() {
      site.close();
      await backend?.stop();
    },
  };
}
