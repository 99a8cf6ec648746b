import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format as library } from '@cfworker/json-schema';
import fc from 'fast-check';
import { formats } from '../../../src/validation/formats.js';
import { validate } from '../../../src/validation/index.js';

const CASES = {
  date: [
    ['2024-02-29', '0001-01-01'],
    ['2023-02-29', '2030-13-01', '2030-1-1', '2030-04-31', ''],
  ],
  time: [
    ['14:30:00Z', '14:30:00.5+02:00'],
    ['24:00:00Z', '14:30Z', '14:30:00'],
  ],
  'date-time': [
    ['2030-01-31T14:30:00Z', '2030-01-31t14:30:00.123-08:00'],
    ['2030-01-31', '2030-02-30T14:30:00Z', '2030-01-31T14:30:00'],
  ],
  duration: [
    ['P1DT12H', 'P2W', 'PT30S'],
    ['P', 'PT', 'P1H', '1D', 'P1DT'],
  ],
  uri: [
    ['https://example.com/a?b=%20#c', 'mailto:a@example.com', 'urn:isbn:1'],
    ['example.com', 'https://a b', 'https://example.com/%zz'],
  ],
  email: [
    ["o'neil+x@mail.example.com", 'a@localhost', '"a b"@example.com'],
    ['a', 'a@', 'a..b@example.com', 'a@b..com', 'a b@example.com', 'a@b@c'],
  ],
  hostname: [
    ['example.com', 'a-1.b'],
    ['-a.com', 'a_b.com', 'a..b', ''],
  ],
  ipv4: [
    ['192.168.0.1', '0.0.0.0'],
    ['256.1.1.1', '1.2.3', '1.2.3.4.5'],
  ],
  ipv6: [
    ['::1', '2001:db8::8a2e:370:7334', '::ffff:1.2.3.4'],
    ['1::2::3', '12345::', '1.2.3.4'],
  ],
  uuid: [
    ['123e4567-e89b-12d3-a456-426614174000'],
    ['123e4567e89b12d3a456426614174000', '123e4567-e89b-12d3-a456-42661417400'],
  ],
};

test('each format takes its good examples and refuses its bad ones', () => {
  assert.deepEqual(Object.keys(CASES), Object.keys(formats));
  for (const [name, [good, bad]] of Object.entries(CASES)) {
    assert.deepEqual([...good, ...bad].filter(formats[name]), good, name);
  }
});

test('generated values pass here and in an independent validator', () => {
  const instant = fc
    .date({ min: new Date(0), max: new Date('9999-01-01'), noInvalidDate: true })
    .map((date) => date.toISOString());
  const generated = {
    'date-time': instant,
    uri: fc.webUrl({ withQueryParameters: true }),
    email: fc.emailAddress(),
    hostname: fc.domain(),
    ipv4: fc.ipV4(),
    ipv6: fc.ipV6(),
    uuid: fc.uuid(),
  };
  for (const [name, values] of Object.entries(generated)) {
    fc.assert(
      fc.property(values, (text) => formats[name](text) || !library[name](text)),
      { seed: 20261225, numRuns: 300 },
    );
  }
});

test('references are followed by pointer, anchor and id, and never inside data', () => {
  const one = { const: 1 };
  for (const schema of [
    { $ref: '#/$defs/a~1b%20c', $defs: { 'a/b c': one } },
    { $ref: '#/anyOf/0/not', anyOf: [{ not: one }, {}] },
    { $ref: '#old', definitions: { a: { $id: '#old', ...one } } },
    {
      $id: 'https://example.com/a/root',
      $ref: 'inner#/$defs/x',
      $defs: { inner: { $id: 'inner', $defs: { x: one } } },
    },
    { $ref: '#/$defs/default', default: { $id: 'http://[' }, $defs: { default: { $ref: '#/$defs/x' }, x: one } },
  ]) {
    assert.deepEqual(
      [1, 2].map((value) => validate(schema, value).map(({ code }) => code)),
      [[], ['checkConst']],
    );
  }
});
