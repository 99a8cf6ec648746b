// Files and thumbs, in a real browser on our real server. A script stands in for the language model.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import * as z from 'zod/mini';
import { aiSdkProvider } from '../../../src/ai-sdk.js';
import { createAssistant, defineTool } from '../../../src/core.js';
import { createHandler, sqlLedger, toNodeHandler } from '../../../src/server.js';
import { modelServer } from '../../node/server/support/model-server.js';
import { png } from '../../support/pictures.js';
import { axeFindings, idle, launch, say, visit } from '../support/browser.js';
import { pageWith, startSite } from '../support/site.js';

const picture = png(300, 200).toString('base64');
const file = (name, buffer = png(300, 200), mimeType = 'image/png') => ({ name, mimeType, buffer });
const pdf = file('Invoice for order A-1042, second copy.pdf', Buffer.from('%PDF-1.7'), 'application/pdf');

let browser, site, model, db;
before(async () => {
  model = await modelServer(({ messages }) =>
    messages.at(-1).content === 'Label' ? { name: 'label', args: '{}' } : 'I see.',
  );
  const content = [
    { type: 'text', text: 'Your label' },
    { type: 'image', data: picture, mimeType: 'image/png' },
  ];
  const label = defineTool({
    name: 'label',
    description: 'Makes a label.',
    input: z.object({}),
    suggestConfirmation: false,
    handler: () => ({ content }),
  });
  const provider = aiSdkProvider({ model: createOpenAICompatible({ name: 'local', baseURL: model.url })('scripted') });
  const assistant = createAssistant({ tools: [label], provider });
  const ledger = await sqlLedger((db = new PGlite()));
  [browser, site] = await Promise.all([
    launch(),
    startSite(toNodeHandler(createHandler({ assistant, ledger, identify: () => 'ann' }))),
  ]);
});
after(() => Promise.all([browser.close(), site.close(), model.close(), db.close()]));

const open = (t, attributes = 'attachments', { lang, ...context } = {}) =>
  visit(
    t,
    browser,
    site.add(pageWith(`<assistant-chat endpoint="/agent" ${attributes}></assistant-chat>`, { lang })),
    context,
  );
const attach = (page, ...files) => page.getByTestId('attach-input').setInputFiles(files);
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));

async function answered(page, count = 1) {
  await page
    .locator('[part=assistant-message]')
    .nth(count - 1)
    .waitFor();
  await idle(page);
}

/** Gives the chat a host's own transport, which answers each message with these events. */
const useTransport = (page, events = [], acceptsFiles = undefined) =>
  page.evaluate(`document.querySelector('assistant-chat').transport = {
    acceptsFiles: ${acceptsFiles},
    async *send(text, turn) { window.sentFiles = turn.files ?? []; yield* ${JSON.stringify(events)}; }, async *decide() {} }`);

test('a phone-sized photo alone reaches the model byte for byte, is uploaded once, and is never stored', async (t) => {
  const page = await open(t);
  const photo = png(2000, 1200);
  await attach(page, file('parcel.png', photo));
  await page.getByTestId('send-button').click();
  await answered(page);
  const received = () =>
    Buffer.from(model.requests.at(-1).messages[0].content[0].image_url.url.split(',')[1], 'base64');
  assert.ok(received().equals(photo));
  assert.equal(await page.getByAltText('parcel.png').evaluate((image) => image.naturalWidth), 2000);

  const next = page.waitForRequest((request) => request.method() === 'POST');
  await say(page, 'And now?');
  assert.ok((await next).postData().length < 2000);
  await answered(page, 2);
  assert.ok(received().equals(photo));

  await page.reload();
  await page.getByText('parcel.png').waitFor();
  assert.ok((await stored(page)).length < 5000);
});

test('a refused file is named with the limit, and the typed message stays', async (t) => {
  const page = await open(t);
  await page.getByTestId('chat-input').fill('Here it is');
  await attach(page, file('huge.png', png(2000, 1800)), file('fake.png', Buffer.from('<html>')), pdf);
  await page.getByTestId('attachment').waitFor();
  const [large, fake] = await page.getByTestId('error').allInnerTexts();
  assert.match(large, /huge\.png is too large.*10 MiB/);
  assert.match(fake, /fake\.png .*PNG, JPEG/);
  assert.equal(await page.getByTestId('chat-input').inputValue(), 'Here it is');

  const send = `document.querySelector('assistant-chat').send('Hi', {files: [new File(['%PDF-'], 'a.pdf')]})`;
  await useTransport(page, [], false);
  await page.evaluate(send);
  await page.getByText(/a\.pdf.* does not take files/).waitFor();
  assert.equal(await page.evaluate('window.sentFiles'), undefined);

  await useTransport(page);
  await page.evaluate(send);
  await page.waitForFunction('window.sentFiles');
  assert.deepEqual(await page.evaluate('window.sentFiles'), [
    { name: 'a.pdf', mediaType: 'application/pdf', data: btoa('%PDF-') },
  ]);
});

test('files come by keyboard, paste and drop, can be removed, and go again with Retry', async (t) => {
  const page = await open(t);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Attach files' }).press('Enter');
  await (await chooser).setFiles(file('picked.png'));
  await page.getByTestId('chat-input').evaluate((field) => {
    const [clipboardData, dataTransfer] = ['pasted.pdf', 'dropped.pdf'].map((name) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['%PDF-1.7'], name, { type: 'application/pdf' }));
      return transfer;
    });
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, composed: true }));
    field.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, composed: true }));
  });
  await page.getByRole('button', { name: 'Remove dropped.pdf' }).waitFor();
  await page.getByRole('button', { name: 'Remove pasted.pdf' }).press('Enter');
  await page.route('**/agent', (route) => route.abort(), { times: 1 });
  await page.keyboard.type('Look');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Retry' }).click();
  await answered(page);
  const [words, image, document, ...others] = model.requests.at(-1).messages[0].content;
  assert.deepEqual(
    [words.text, image.image_url.url, document.file.filename, others],
    ['Look', `data:image/png;base64,${picture}`, 'dropped.pdf', []],
  );
  assert.equal(await page.getByTestId('attachment').count(), 0);
});

test('a backend’s image is shown, another site’s is not fetched, and an SVG can only be saved', async (t) => {
  const page = await open(t, '');
  const elsewhere = `${site.url.replace('127.0.0.1', 'localhost')}/far.png`;
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"><text>é</text></svg>';
  await useTransport(page, [
    { type: 'file', name: 'chart.png', mediaType: 'image/png', url: `data:image/png;base64,${picture}` },
    { type: 'file', name: 'far.png', mediaType: 'image/png', url: elsewhere },
    { type: 'file', name: 'logo.svg', url: `data:image/svg+xml,${encodeURIComponent(svg)}` },
    { type: 'file', name: 'script', url: 'javascript:void 0' },
    { type: 'call', id: 'c', name: 'qr', config: {} },
    {
      type: 'outcome',
      callId: 'c',
      status: 'succeeded',
      text: JSON.stringify({ name: 'qr.png', mimeType: 'image/png', data: picture }),
    },
  ]);
  await say(page, 'Show me');
  await page.getByAltText('qr.png').waitFor();
  const shown = page.getByTestId('file');
  assert.deepEqual(await shown.locator('img').evaluateAll((all) => all.map(({ alt }) => alt)), ['chart.png', 'qr.png']);
  assert.deepEqual(await shown.locator('a').evaluateAll((all) => all.map(({ href }) => href)), [elsewhere]);
  assert.ok(!fetched.includes(elsewhere));
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: /logo\.svg/ }).click();
  assert.equal(await readFile(await (await download).path(), 'utf8'), svg);
  await page.reload();
  assert.ok(!(await stored(page)).includes(picture.slice(0, 80)));
});

test('a rating is told to the host, outlasts a reload, and can be taken back', async (t) => {
  const page = await open(t, 'feedback');
  const rate = async (thumb) => {
    await page.evaluate(`addEventListener('assistant-feedback', ({detail}) => window.heard = detail)`);
    await page.getByTestId(`feedback-${thumb}`).press('Enter');
    return page.evaluate('heard');
  };
  await say(page, 'Hello');
  await answered(page);
  const { messageId, rating } = await rate('up');
  assert.deepEqual([typeof messageId, rating], ['string', 'up']);
  await page.reload();
  assert.equal(await page.getByTestId('feedback-up').getAttribute('aria-pressed'), 'true');
  assert.deepEqual(await rate('down'), { messageId, rating: 'down' });
  assert.deepEqual(await rate('down'), { messageId, rating: null });
});

for (const [name, context] of Object.entries({ light: {}, dark: { colorScheme: 'dark' }, Arabic: { lang: 'ar' } })) {
  test(`an image in a tool’s result, previews and thumbs pass axe and fit 360 px: ${name}`, async (t) => {
    const page = await open(t, 'attachments feedback style="height: 100dvh"', {
      viewport: { width: 360, height: 900 },
      reducedMotion: 'reduce',
      ...context,
    });
    await attach(page, file('parcel.png'), pdf);
    await say(page, 'It came like this');
    await answered(page);
    await say(page, 'Label');
    await answered(page, 2);
    await page.getByTestId('file').locator('img').waitFor();
    assert.ok(!(await stored(page)).includes(picture.slice(0, 80)));
    await page.getByTestId('feedback-up').last().click();
    await attach(page, file('side.png'), pdf, file('notes.txt', Buffer.from('Hi'), 'text/plain'));
    await page.getByTestId('error').waitFor();
    assert.deepEqual(await axeFindings(page), []);
    const sticksOut = (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length;
    assert.equal(await page.locator('.scroll, .tray').evaluateAll(sticksOut), 0);
  });
}
