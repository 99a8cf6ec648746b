import assert from 'node:assert/strict';
import { it } from 'node:test';
import { entryOf, FIELDS } from '../../../src/cli/audit/entry.js';
import { filterOf } from '../../../src/cli/audit/filter.js';
import { AUDIT_FORMATS } from '../../../src/cli/audit/formats.js';
import { parseJson } from '../../../src/core.js';
import { awaitingCall } from '../server/support/awaiting.js';

const { csv, jsonl } = AUDIT_FORMATS;

it('an entry has a column for each of its fields', () => {
  assert.deepEqual(Object.keys(entryOf(awaitingCall(['manager']))), FIELDS);
  assert.equal(csv.head, `\ufeff${FIELDS.join()}\r\n`);
});

it('long numbers stay exact', () => {
  const entries = [entryOf(awaitingCall([], 1, { args: parseJson('{"n":2512292042121000001}') }))];
  assert.match(jsonl.write(entries), /"args":\{"n":2512292042121000001\}/);
  assert.match(csv.write(entries), /,"\{""n"":2512292042121000001\}",/);
});

for (const [text, cell] of [
  ['=1+1', "'=1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['-A1', "'-A1"],
  ['  +A1', "'  +A1"],
  ['a;b', '"a;b"'],
  ['a\n"b"', '"a\n""b"""'],
  ['2512292042121000001', "'2512292042121000001"],
  ['007', "'007"],
  ['1e5', "'1e5"],
  ['3/4', "'3/4"],
  ['\x1b[2J', String.raw`\u001b[2J`],
  ['42', '42'],
  ['Müller', 'Müller'],
  ['2026-03-01T09:30:00.000Z', '2026-03-01T09:30:00.000Z'],
]) {
  it(`the cell of ${JSON.stringify(text)} is ${JSON.stringify(cell)}`, () => {
    assert.equal(csv.write([{ user: text }]), `,${cell}${','.repeat(FIELDS.length - 2)}\r\n`);
  });
}

it('a time is read in one way, or refused', () => {
  const read = (since: string) => filterOf({ since }).since.toISOString();
  for (const since of ['2026-03-01', ' 2026-03-01 01:00+01:00', '2026-03-01t00:00:00z']) {
    assert.equal(read(since), '2026-03-01T00:00:00.000Z');
  }
  for (const since of ['01/03/2026', '2026-02-30', '2026-03-01T09:30', '']) assert.throws(() => read(since), /--since/);
  assert.throws(() => filterOf({ since: '2026-03-01', until: '2026-03-01' }), /later than/);
  assert.throws(() => filterOf({ conversation: 't' }), /needs --user/);
});
