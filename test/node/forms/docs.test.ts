import assert from 'node:assert/strict';
import { it } from 'node:test';
import { buildForm, firstBlocking } from '../../../src/forms/field.js';
import { Memory } from '../../../src/forms/memory.js';
import { readNumber } from '../../../src/forms/number-text.js';
import { readPage, snippet } from '../../support/docs.js';

const page = readPage('forms.md');

it('the request in docs/forms.md does what the page says', () => {
  const [{ schema, config, editable }] = JSON.parse(snippet('forms.md', 'Forms', 'json')).tools;
  const form = (amount: number) =>
    buildForm({ schema, editable, original: config, value: { ...config, amount } }, new Memory());
  assert.deepEqual(
    form(120)
      .children.filter((field) => field.locked)
      .map((field) => field.label),
    ['Order'],
  );
  assert.equal(firstBlocking(form(120)), undefined);
  assert.equal(firstBlocking(form(121))?.label, 'Amount');
});

it('the numbers in docs/forms.md are read as the page says', () => {
  const rows = [...page.matchAll(/^\| `(\w\w-\w\w)` +\| `(.+?)` +\| (?:`(.+?)`|Nothing)/gm)];
  assert.equal(rows.length, 8);
  for (const [, locale, typed, sent] of rows) assert.equal(readNumber(typed!, locale!).value?.toString(), sent);
});
