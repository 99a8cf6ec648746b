import assert from 'node:assert/strict';
import { it } from 'node:test';
import { MockLanguageModelV3, simulateReadableStream } from 'ai/test';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { MemoryLedger } from '../../../src/assistant/calls/memory-ledger.js';
import { filesToSend } from '../../../src/assistant/loop/providers/ai-sdk/user-content.js';
import { agUiTransport, createAssistant, scriptedProvider } from '../../../src/core.js';
import { createHandler } from '../../../src/server.js';
import { png } from '../../support/pictures.js';
import { serve } from './support/serve.js';
import { post, readRun, say } from './support/wire.js';

const URL = 'http://127.0.0.1/agent';
const photo = png().toString('base64');
const base64 = (text) => Buffer.from(text, 'latin1').toString('base64');
const part = (filename, mimeType, value) => ({
  type: 'image',
  source: { type: 'data', value, mimeType },
  metadata: { filename },
});

function setUp(options = {}, model?) {
  const seen = [];
  const provider = model ? aiSdkProvider({ model }) : scriptedProvider(({ files }) => (seen.push(files), 'Seen.'));
  const assistant = createAssistant({ tools: [], provider });
  const handler = createHandler({ assistant, ledger: new MemoryLedger(), identify: () => 'ann', ...options });
  return { seen, handler, send: (content, id?) => handler(post(URL, say('t', content, id))) };
}

it('takes each common type, under the type that its bytes show', async () => {
  const { seen, send } = setUp();
  const starts = ['\xff\xd8\xff\xe0', 'RIFF\n\0\0\0WEBPVP8 ', 'GIF89a', '%PDF-1.7'];
  await readRun(send([photo, ...starts.map(base64)].map((data) => part('a.jpg', 'image/jpeg', data))));
  assert.deepEqual(
    seen[0].map(({ mediaType }) => mediaType),
    ['image/png', 'image/jpeg', 'image/webp', 'image/gif', 'application/pdf'],
  );
  assert.deepEqual(seen[0][0], { name: 'a.jpg', mediaType: 'image/png', data: photo });
});

it('refuses a file by name, and the model hears nothing', async () => {
  const good = part('a.png', 'image/png', photo);
  for (const [options, parts, status, cause] of [
    [{}, [part('a.png', 'image/png', base64('<html>'))], 415, /a\.png .*PNG, JPEG, WEBP, GIF, PDF/],
    [{}, [part('a.svg', 'image/svg+xml', base64('<svg/>'))], 415, /a\.svg/],
    [{}, [part('a.png', 'image/png', `${photo.slice(0, 60)}!!!!`)], 400, /a\.png could not be read/],
    [{}, [{ ...good, source: { type: 'url', value: URL } }], 400, /a\.png could not be read/],
    [{}, Array(11).fill(good), 413, /limit is 10 /],
    [{ files: { maxBytes: 8192 } }, [good, part('b.png', 'image/png', photo)], 413, /b\.png is too large.*8 KiB/],
    [{ files: false }, [good], 415, /does not take files/],
  ]) {
    const { seen, send } = setUp(options);
    const response = await send([{ type: 'text', text: 'Look' }, ...parts]);
    assert.equal(response.status, status);
    assert.match((await response.json()).error, cause);
    assert.deepEqual(seen, []);
  }
});

it('takes the types that the host lists, and says which', async () => {
  const { seen, send, handler } = setUp({ files: { accept: ['text/*'], maxBytes: 100 } });
  await readRun(send([part('a.csv', 'text/csv', base64('a,b'))]));
  assert.equal(seen[0][0].mediaType, 'text/csv');
  assert.deepEqual(await (await handler(new Request(`${URL}/files`))).json(), {
    files: { accept: ['text/*'], maxBytes: 100 },
  });
  assert.throws(() => setUp({ files: { accept: ['.png'] } }), /files\.accept/);
});

it('gives the room for files to files alone', async () => {
  assert.equal((await setUp().send('x'.repeat(9 * 2 ** 20))).status, 413);
});

it('the transport knows the first release, which would drop a file, from a server with no such route', async (t) => {
  const server = await serve(({ url }, response) =>
    url.startsWith('/old') ? response.writeHead(405).end('{"code":"serverMethod"}') : response.writeHead(404).end(),
  );
  t.after(server.close);
  const ask = (path) =>
    agUiTransport({ endpoint: server.url + path }).acceptsFiles({ signal: t.signal, keepAlive() {} });
  assert.deepEqual([await ask('/old'), await ask('/other')], [false, true]);
});

it('passes on a model’s sources and files, and again for a repeated message', async () => {
  const usage = { inputTokens: {}, outputTokens: {} };
  const chunks = [
    { type: 'source', sourceType: 'url', id: 's', url: 'https://example.com/a', title: 'A' },
    { type: 'file', mediaType: 'image/png', data: photo },
    { type: 'finish', finishReason: { unified: 'stop' }, usage },
  ];
  const { send } = setUp(
    {},
    new MockLanguageModelV3({ doStream: async () => ({ stream: simulateReadableStream({ chunks }) }) }),
  );
  for (let attempt = 0; attempt < 2; attempt++) {
    const { events } = await readRun(send('Draw it', 'm1'));
    assert.deepEqual(
      events.filter(({ type }) => type === 'CUSTOM').map(({ name, value }) => [name, value]),
      [
        ['source', { url: 'https://example.com/a', title: 'A' }],
        ['file', { mediaType: 'image/png', data: photo }],
      ],
    );
  }
});

it('keeps from the model the files of a message that got no reply, and old ones past the budget', () => {
  const user = (name, length = 4) => ({ role: 'user', files: [{ name, data: 'A'.repeat(length) }] });
  const reply = { role: 'assistant' };
  const messages = [user('old', 10e6), reply, user('recent', 10e6), reply, user('refused'), user('latest')];
  assert.deepEqual(
    [...filesToSend(messages)].map(({ name }) => name),
    ['latest', 'recent'],
  );
});
