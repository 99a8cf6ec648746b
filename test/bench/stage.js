import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { startSite } from '../e2e/support/site.js';

const CONTROLS = {
  html: '<div id="root"></div>',
  input: '[data-testid=chat-input]',
  send: '[data-testid=send-button]',
};

/** What is measured. An `entry` is a file in subjects/, which finds earlier messages in `window.HISTORY`. */
export const SUBJECTS = {
  widget: {
    ...CONTROLS,
    src: '/widget/assistant-chat.js',
    html: '<assistant-chat endpoint="/chat" protocol="ai-sdk" style="height:660px"></assistant-chat>',
  },
  card: {
    src: '/widget/tool-confirmation.js',
    html: '<tool-confirmation></tool-confirmation>',
    input: '[data-testid=cancel-tools]',
  },
  'plain text': { ...CONTROLS, entry: 'floor.js', plain: true },
  'deep-chat': {
    ...CONTROLS,
    peer: true,
    entry: 'deep-chat.js',
    input: '#text-input',
    send: '.input-button.inside-end',
  },
  'assistant-ui': { ...CONTROLS, peer: true, entry: 'assistant-ui.jsx' },
  Persona: {
    ...CONTROLS,
    peer: true,
    entry: 'persona.js',
    input: '[data-persona-composer-input]',
    send: '[data-persona-composer-submit]',
  },
  'Adaptive Cards': { peer: true, entry: 'adaptive-cards.js' },
};

export async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`subjects/${entry}`, import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    jsx: 'automatic',
    loader: { '.css': 'text' },
    logLevel: 'error',
  });
  return outputFiles[0].contents;
}

const event = (part) => `data: ${JSON.stringify(part)}\n\n`;
const EXECUTION = { kind: 'agent', executionId: 'a' };

/** Each subject's protocol, by its endpoint. */
const WIRES = {
  '/chat': {
    open: event({ type: 'start', messageId: 'a' }) + event({ type: 'text-start', id: 't' }),
    delta: (delta) => event({ type: 'text-delta', id: 't', delta }),
    close: `${event({ type: 'text-end', id: 't' })}${event({ type: 'finish' })}data: [DONE]\n\n`,
  },
  '/chat-deep': { delta: (text) => event({ text }) },
  '/chat-persona': {
    open: event({ type: 'execution_start', ...EXECUTION }) + event({ type: 'text_start', id: 't' }),
    delta: (delta) => event({ type: 'text_delta', id: 't', delta }),
    close:
      event({ type: 'text_complete', id: 't' }) + event({ type: 'execution_complete', ...EXECUTION, success: true }),
  },
};

/** Sends `burst` deltas of four characters every `interval` ms. */
async function stream(response, { text, burst, interval }, wire) {
  const deltas = text.match(/[^]{1,4}/g).map(wire.delta);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'x-vercel-ai-ui-message-stream': 'v1' });
  if (wire.open) response.write(wire.open);
  const start = performance.now();
  for (let index = 0; index < deltas.length && !response.destroyed; index += burst) {
    const wait = start + (index / burst) * interval - performance.now();
    if (wait > 0) await sleep(wait);
    response.write(deltas.slice(index, index + burst).join(''));
  }
  response.end(wire.close);
}

/** Serves an empty page, the subjects, and one prepared answer at a time. */
export async function startStage() {
  const bundles = new Map();
  for (const { entry } of Object.values(SUBJECTS)) if (entry) bundles.set(`/${entry}`, await bundle(entry));
  let next;
  const site = await startSite((request, response) => {
    if (WIRES[request.url]) return stream(response, next.answer, WIRES[request.url]).then(next.done);
    response
      .writeHead(bundles.has(request.url) ? 200 : 404, { 'content-type': 'text/javascript' })
      .end(bundles.get(request.url));
  });
  return {
    bundles,
    close: site.close,
    url: site.add(
      '<!doctype html><link rel="icon" href="data:,"><body style="width:800px;margin:0;font:14px sans-serif">',
    ),
    /** Resolves when the answer has been asked for and sent. */
    prepare: (answer) => new Promise((done) => (next = { answer, done })),
  };
}
