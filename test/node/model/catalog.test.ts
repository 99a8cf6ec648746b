import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { childCatalog, Setting } from '../../../src/elements/shared/json-input.js';
import { BLOCK_ALL, checkCatalog, withCatalog } from '../../../src/model/request/catalog.js';
import { checkRequest } from '../../../src/model/request/check-request.js';
import { JSDOM } from 'jsdom';

/** The error that a catalog shows, and which calls it blocks. */
function outcomeOf(source) {
  const setting = new Setting('catalog', checkCatalog, BLOCK_ALL);
  const { calls } = withCatalog(checkRequest({ tools: ['pay', 'mail', 'tools'] }), setting.read(source));
  return { error: setting.problem?.message, blocked: calls.filter((call) => call.blocked).map((call) => call.name) };
}

const ALL = ['pay', 'mail', 'tools'];

describe('a catalog whose rules could be about any tool blocks them all', () => {
  for (const [catalog, place] of [
    [{ tools: { pay: { blocked: true } } }, 'catalog.tools.pay'],
    [{ tools: { pay: 'blocked' } }, 'catalog.tools.pay'],
    [{ tools: { pay: { blocked: true }, description: { title: 'Describe' } } }, 'catalog.tools.pay'],
    [{ version: 1, catalog: { pay: { blocked: true } } }, 'catalog.catalog.pay'],
    [{ data: { shop: { pay: { editable: false } } } }, 'catalog.data.shop'],
    [{ shop: { pay: { title: 'Pay' } } }, 'catalog.shop.pay'],
    [{ tools: [{ name: 'pay', blocked: true }] }, 'catalog.tools'],
    [{ tools: '{"pay": {"blocked": true}}' }, 'catalog.tools'],
    [{ pay: { title: 'Pay', mail: { blocked: true } } }, 'catalog.pay.mail'],
    [{ blocked: ['pay'] }, 'catalog.blocked'],
    [{ blocked: { pay: true } }, 'catalog.blocked'],
    [{ name: 'pay', blocked: true }, 'catalog.blocked'],
    [{ pay: { title: 'Pay' }, editable: false }, 'catalog.editable'],
  ]) {
    it(JSON.stringify(catalog), () => {
      const { error, blocked } = outcomeOf(catalog);
      assert.ok(error.startsWith(`${place} is in the wrong place.`), error);
      assert.deepEqual(blocked, ALL);
    });
  }
});

describe('a rule gone astray in an entry blocks that tool', () => {
  for (const [entry, error] of [
    [{ bloked: true }, 'catalog.pay.bloked is not a rule. Did you mean "blocked"?'],
    [{ Blocked: true }, '"blocked"'],
    [{ block: true }, '"blocked"'],
    [{ is_blocked: true }, '"blocked"'],
    [{ disabled: true }, '"blocked"'],
    [{ readOnly: true }, '"editable"'],
    [{ editible: false }, '"editable"'],
    [{ rsik: 'high' }, '"risk"'],
    [{ depends_on: ['mail'] }, '"dependsOn"'],
    [{ ui: { type: 'card', blocked: true } }, 'catalog.pay.ui.blocked is in the wrong place'],
    [{ schema: { editable: false } }, 'catalog.pay.schema.editable is in the wrong place'],
  ]) {
    it(JSON.stringify(entry), () => {
      const outcome = outcomeOf({ pay: entry });
      assert.ok(outcome.error.includes(error), outcome.error);
      assert.deepEqual(outcome.blocked, ['pay']);
    });
  }
});

describe('a sound catalog shows no error', () => {
  for (const [catalog, blocked] of [
    [{ tools: { blocked: true } }, ['tools']],
    [{ tools: { title: 'List tools' }, pay: { blocked: true } }, ['pay']],
    [{ tools: {} }, []],
    [{ schema: { title: 'Show the schema' }, risk: { risk: 'low' } }, []],
    [{ pay: { title: 'Pay', icon: 'coin', meta: { title: 'Ours' }, config: { blocked: true } } }, []],
    [{ pay: { schema: { properties: { blocked: { type: 'boolean' } } } } }, []],
    ['', []],
  ]) {
    it(JSON.stringify(catalog), () => assert.deepEqual(outcomeOf(catalog), { error: undefined, blocked }));
  }
});

describe('a catalog in a script', () => {
  const script = (text, type = 'application/json') => `<script type="${type}">${text}</script>`;
  const inChat = (html) =>
    outcomeOf(childCatalog(JSDOM.fragment(`<assistant-chat>${html}</assistant-chat>`).firstChild));
  const BLOCKS_PAY = '{"pay": {"blocked": true}}';

  it('blocks every tool when it is blank, or one of two', () => {
    for (const [html, cause] of [
      [script(''), /blank/],
      [script('\n  \u00a0'), /blank/],
      [script('{}') + script(BLOCKS_PAY), /more than one script/],
    ]) {
      assert.match(inChat(html).error, cause);
      assert.deepEqual(inChat(html).blocked, ALL);
    }
  });

  it('is found in a paragraph, and with a charset', () => {
    for (const html of [`<p>${script(BLOCKS_PAY)}</p>`, script(BLOCKS_PAY, 'application/json; charset=utf-8')]) {
      assert.deepEqual(inChat(html), { error: undefined, blocked: ['pay'] });
    }
  });

  it('is not mistaken for the request of a card inside the chat', () => {
    assert.deepEqual(inChat(`<tool-confirmation>${script('')}</tool-confirmation>`), { error: undefined, blocked: [] });
  });
});

it('keeps sound formats, and drops those that would show a wrong amount', () => {
  const formats = {
    sound: { format: ' Currency', currency: 'EUR', scale: '2' },
    misspelt: { currency: 'EUR', scael: 2 },
    worded: { currency: 'EUR', scale: 'two' },
    bare: 'EUR',
    lacking: { format: 'currency' },
  };
  const [call] = checkRequest({ tools: [{ name: 'pay', formats }] }).calls;
  assert.deepEqual(call.formats, { sound: { format: 'currency', currency: 'EUR', scale: 2 } });
});

it('leaves a payload its own schema', () => {
  const [own, hosts] = [{ properties: { pin: { writeOnly: true } } }, { required: ['amount'] }];
  const request = checkRequest({
    tools: [
      { name: 'pay', payload: {}, schema: own },
      { name: 'pay', schema: own },
    ],
  });
  const { calls } = withCatalog(request, { pay: { schema: hosts } });
  assert.deepEqual(
    calls.map(({ schema }) => schema),
    [own, hosts],
  );
});

it('lays formats over those of the call, argument by argument', () => {
  const cents = { currency: 'EUR', scale: 2 };
  const request = checkRequest({ tools: [{ name: 'pay', formats: { amount: cents, fee: cents } }] });
  const [call] = withCatalog(request, { pay: { formats: { amount: { currency: 'USD' } } } }).calls;
  assert.deepEqual(call.formats, { amount: { currency: 'USD' }, fee: cents });
});
