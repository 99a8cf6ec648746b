import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { doubtAbout } from '../../../src/model/answer/doubts.js';

const evidence = [
  { id: 'INV-0312', label: 'March invoice', value: { total: 12027.5, seats: [12, 15], due: '2026-03-31' } },
  { id: 'other', label: 'April invoice', value: 144 },
  { id: 'row', label: 'A row of the page', target: 3 },
];
const byId = new Map(evidence.map((fact) => [fact.id, fact]));
const doubt = (text, cites = ['INV-0312'], kind = 'observation') => doubtAbout({ kind, text, cites }, byId);

describe('the support for a statement', () => {
  for (const text of [
    'It is €12,027.50.',
    'Es sind 12.027,50 €.',
    'Soit 12\u202f027,5 €.',
    'Seats went from 12 to 15.',
    'INV-0312 is due on 31 March 2026.',
  ]) {
    it(`is found for "${text}"`, () => assert.equal(doubt(text), undefined));
  }

  it('lacks a figure that is invented, mistyped or from evidence that is not cited', () => {
    assert.deepEqual(doubt('It rose by 41, from 144 to 12,027.05, or by 1.5.'), {
      type: 'figures',
      figures: ['41', '144', '12,027.05', '1.5'],
    });
  });

  it('is asked of facts, but not of guesses and gaps', () => {
    const kinds = ['observation', 'interpretation', 'hypothesis', 'missing'];
    assert.deepEqual(
      kinds.map((kind) => doubt('Day 9 was busy.', [], kind)?.type),
      ['uncited', 'uncited', undefined, undefined],
    );
  });

  it('is not judged from evidence that has no value', () => assert.equal(doubt('It is 41.', ['row']), undefined));
});
