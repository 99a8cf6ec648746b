// A host's unit tests run in jsdom, which has no layout, no observers of it and no media queries.
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { JSDOM, VirtualConsole } from 'jsdom';
import { build } from 'vite';

const [{ output }] = await build({
  configFile: false,
  logLevel: 'error',
  build: { write: false, minify: false, lib: { entry: 'src/index.ts', formats: ['iife'], name: 'widget' } },
});

const errors = [];
const virtualConsole = new VirtualConsole().on('jsdomError', (error) => errors.push(error.stack));
const { window } = new JSDOM('', { url: 'http://localhost', runScripts: 'outside-only', virtualConsole });
// Vitest and Jest run the code in Node, where these exist.
Object.assign(window, { TextEncoder, TextDecoder });
window.structuredClone = (value) => window.JSON.parse(JSON.stringify(value));
window.eval(output[0].code);
afterEach(() => assert.deepEqual(errors, []));
after(() => window.close());

const REQUEST = '{"tools": [{"name": "pay", "config": {"amount": 5}}]}';

async function find(root, selector) {
  for (let tries = 0; tries < 500; tries++) {
    const found = root.shadowRoot.querySelector(selector);
    if (found) return found;
    await sleep(20);
  }
  assert.fail(`There is no ${selector} in ${root.shadowRoot.textContent}`);
}

function mount(markup) {
  window.document.body.innerHTML = markup;
  return window.document.body.firstElementChild;
}

test('a card mounts, and can be edited and confirmed', async () => {
  const card = mount(`<tool-confirmation request='${REQUEST}'></tool-confirmation>`);
  const confirmed = new Promise((resolve) => card.addEventListener('confirm', resolve));
  (await find(card, '[data-testid=edit-pay]')).click();
  const field = await find(card, '[data-testid=field-pay-amount]');
  field.focus();
  field.value = '7';
  field.dispatchEvent(new window.Event('input', { bubbles: true }));
  (await find(card, '[data-testid=confirm-tools]:enabled')).click();
  assert.equal((await confirmed).detail.configs.pay.amount, 7);
});

for (const attributes of ['', 'mode="launcher" open']) {
  test(`a chat mounts, and shows an answer and a card: <assistant-chat ${attributes}>`, async () => {
    const chat = mount(`<assistant-chat ${attributes}></assistant-chat>`);
    chat.transport = window.eval(`({
      id: '${attributes}',
      capabilities: {},
      async *send() {
        yield { type: 'text-end', id: 't', text: '**Sure**' };
        yield { type: 'request', request: ${REQUEST} };
      },
      async *decide() {
        yield { type: 'outcome', key: 'pay', status: 'succeeded' };
      },
    })`);
    await chat.send('Pay');
    await find(chat, '.panel:not([hidden]) strong');
    const card = await find(chat, 'tool-confirmation');
    (await find(card, '[data-testid=confirm-tools]:enabled')).click();
    await find(card, '[data-status=succeeded]');
  });
}
