import fc from 'fast-check';
import { ExactNumber, stringify, type Json, type JsonObject } from '../../../src/model/json/json.js';
import { roundTrips, type Edit } from './round-trip.js';

/** A schema, a value that it allows, and the edits that it allows. */
interface Case {
  schema: JsonObject;
  value: Json;
  edits: Edit[];
}

const leaf = (schema: JsonObject, from: fc.Arbitrary<Json>, to = from): fc.Arbitrary<Case> =>
  fc.tuple(from, to).map(([value, next]) => ({ schema, value, edits: [{ path: [], to: next }] }));

const inside = (step: string | number, { edits }: Case): Edit[] =>
  edits.map(({ path, to }) => ({ path: [step, ...path], to }));

const awkward = fc.string({
  unit: fc.constantFrom('a', ' ', '\n', '\r\n', '\r', '\t', '\u202e', '\0', '😀', '\ud800', '<'),
});
const key = fc.constantFrom('a', 'b c', 'name', '__proto__', 'constructor', 'toJSON', 'größe', '"', '0');
const day = fc
  .date({ min: new Date('1900-01-01'), max: new Date('2200-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString());
const long = fc.bigInt({ min: 2n ** 53n, max: 10n ** 30n });

const { object } = fc.letrec<{ any: Case; object: Case }>((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    leaf({ type: 'string' }, awkward, fc.string({ unit: 'grapheme', minLength: 1 })),
    leaf({ type: 'NUMBER' }, fc.double({ noNaN: true, noDefaultInfinity: true })),
    leaf({ type: 'integer' }, long),
    leaf(
      { type: 'number' },
      long.map((digits) => new ExactNumber(`0.${digits}1234567`)),
    ),
    leaf({ enum: ['x', 'y', 7] }, fc.constantFrom('x', 'y', 7)),
    leaf(
      { type: 'string', format: 'date' },
      day.map((text) => text.slice(0, 10)),
    ),
    day.map((value) => ({ schema: { type: 'string', format: 'date-time' }, value, edits: [] })),
    fc.boolean().map((value) => ({ schema: { type: 'boolean' }, value, edits: [{ path: [], to: !value }] })),
    fc.tuple(tie('any'), fc.boolean()).map(([inner, isNull]) => ({
      ...(isNull ? { value: null, edits: [] } : inner),
      schema: { anyOf: [inner.schema, { type: 'null' }] },
    })),
    fc.tuple(tie('any'), fc.nat(3)).map(([item, length]) => ({
      schema: { type: 'array', items: item.schema },
      value: Array.from({ length }, () => item.value),
      edits: length > 1 ? inside(length - 1, item) : [],
    })),
    tie('object'),
  ),
  object: fc
    .uniqueArray(fc.tuple(key, tie('any'), fc.nat(3)), { selector: ([name]) => name, minLength: 1, maxLength: 4 })
    .map((entries) => {
      const present = entries.filter(([, , presence]) => presence > 0);
      return {
        schema: {
          type: 'object',
          properties: Object.fromEntries(entries.map(([name, { schema }]) => [name, { ...schema, default: 1 }])),
        },
        value: Object.fromEntries(present.map(([name, { value }]) => [name, value])),
        edits: present.flatMap(([name, inner]) => inside(name, inner)),
      };
    }),
}));

describe('generated schemas and values', () => {
  const trips = fc
    .sample(
      fc.tuple(
        object.filter(({ edits }) => edits.length > 0),
        fc.nat(),
      ),
      { seed: 1, numRuns: 80 },
    )
    .map(([{ schema, value, edits }, pick]) => ({
      name: stringify(value),
      schema,
      config: value as JsonObject,
      edit: edits[pick % edits.length],
    }));

  it('come back equal when untouched', () => roundTrips(trips.map((trip) => ({ ...trip, edit: undefined }))));
  it('change in one value after one edit', () => roundTrips(trips));
  it('come back equal with no schema', () => roundTrips(trips.map(({ name, config }) => ({ name, config }))));
});
