import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Validator } from '@cfworker/json-schema';
import { jsonSchemas } from '../../../scripts/json-schemas.js';
import { plainBoundText } from '../../../src/elements/shared/bound-text.js';
import { LocaleFormats } from '../../../src/model/card/argument-formats.js';
import { CardUIBuilder } from '../../../src/model/card/card-builder.js';
import { checkCard } from '../../../src/model/card/card-check.js';
import { formatValue } from '../../../src/model/card/card-format.js';
import { readPage, snippet } from '../../support/docs.js';

const page = readPage('cards.md');
const [, opening] = /"application\/json">(.*?)<\/script>/s.exec(snippet('cards.md', 'Card content', 'html'));
const cards = [JSON.parse(opening).tools[0].ui, JSON.parse(snippet('cards.md', "DAIN's cards", 'json'))];
const fits = (name: 'card' | 'request' | 'catalog', value: unknown): boolean =>
  new Validator(jsonSchemas()[name], '7').validate(value).valid;

describe('the page on cards', () => {
  it('shows cards that pass the check', () => {
    assert.equal(cards.length, 2);
    for (const card of cards) assert.doesNotMatch(JSON.stringify(checkCard(card)), /"invalid"|"unknown"/);
  });

  it('builds the card that it shows', () => {
    const code = snippet('cards.md', 'The builder', 'js')
      .replace(/^import .*/, '')
      .replace('export const ui =', 'return');
    assert.deepEqual(new Function('CardUIBuilder', code)(CardUIBuilder), cards[0]);
  });

  it("gives a true example of an argument's format", () => {
    const request = JSON.parse(snippet('cards.md', "An argument's format", 'json'));
    const [{ title, formats, config }] = request.tools;
    assert.ok(fits('request', request));
    const writing = { formats: new LocaleFormats(Object.entries(formats), 'en-US') };
    for (const written of [title, 'Refund €{amount}', 'Refund {amount} EUR']) {
      assert.ok(page.includes(written) && page.includes(`This reads "${plainBoundText(written, config, writing)}".`));
    }
  });

  it('gives true examples of formats', () => {
    const rows = [...page.matchAll(/^\| `(\{".*\})` +\| `"?([^"`]+)"?` +\| (.*?) +\|$/gm)];
    assert.equal(rows.length, 5);
    for (const [, format, value, shown] of rows) assert.equal(formatValue(value!, JSON.parse(format!), 'en-US'), shown);
  });
});

describe('the JSON Schemas', () => {
  it("accept the page's cards, alone, in a request and in a catalog", () => {
    for (const ui of cards) {
      assert.ok(fits('card', ui));
      assert.ok(fits('request', { ui, tools: ['a', { name: 'b', ui }] }));
      assert.ok(fits('catalog', { a: { ui, risk: 'high' } }));
    }
  });

  it("accept the playground's gallery", () => {
    const folder = 'demo/playground/gallery';
    assert.ok(readdirSync(folder).length > 0);
    for (const file of readdirSync(folder)) {
      assert.ok(fits('request', JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'))), file);
    }
  });

  it('point out mistakes at any depth', () => {
    const mistakes = [
      { type: 'chart' },
      { type: 'alert' },
      { type: 'card', titel: 'x' },
      { type: 'table', columns: [], rows: 1 },
    ];
    for (const child of mistakes) {
      const ui = { type: 'card', children: [child] };
      assert.ok(
        !fits('card', ui) && !fits('request', { tools: [{ name: 'a', ui }] }) && !fits('catalog', { a: { ui } }),
      );
    }
  });
});
