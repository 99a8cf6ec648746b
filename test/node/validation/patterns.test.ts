import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { Automaton } from '../../../src/validation/patterns/automaton.js';
import { matchesPattern, readPattern } from '../../../src/validation/patterns/index.js';

const { pattern } = fc.letrec((tie) => {
  const character = fc.constantFrom(...'ab.😀', '[ab]', '[^a]', '[\\w\\-]', '\\s', '\\p{L}', '\\x61', '\\ud83d\\ude00');
  const group = (...opens) => fc.tuple(fc.constantFrom(...opens), tie('pattern')).map((parts) => `${parts.join('')})`);
  const count = fc.constantFrom('', '', '*', '+', '?', '*?', '{2}', '{0,2}', '{1,3}', '{2,}', '{0}', '{7}', '{3,9}');
  const repeated = (atom) => fc.tuple(atom, count).map((parts) => parts.join(''));
  const term = fc.oneof(
    { maxDepth: 2 },
    repeated(character),
    repeated(character),
    fc.constantFrom('^', '$', '\\b'),
    repeated(group('(', '(?:')),
    group('(?=', '(?!', '(?<=', '(?<!'),
  );
  const branch = fc.array(term, { maxLength: 3 }).map((terms) => terms.join(''));
  return { pattern: fc.array(branch, { minLength: 1, maxLength: 2 }).map((branches) => branches.join('|')) };
});

it('matches what RegExp matches', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aabB -\n😀'), maxLength: 5 });
  let matched = 0;
  const numRuns = 4000;
  fc.assert(
    fc.property(pattern, text, fc.constantFrom('u', 'isu'), (inner, subject, flags) => {
      const source = `^(?:${inner})$`;
      const expected = new RegExp(source, flags).test(subject);
      matched += Number(expected);
      assert.equal(new Automaton(subject, flags).search(readPattern(source).term), expected);
      assert.equal(matchesPattern(source, subject, flags), expected);
      // V8 also tries the position inside a surrogate pair, which the specification does not.
      const plain = subject.replaceAll('😀', 'é');
      assert.equal(new Automaton(plain, flags).search(readPattern(inner).term), new RegExp(inner, flags).test(plain));
    }),
    { seed: 1, numRuns },
  );
  assert.ok(matched > numRuns / 10 && matched < numRuns / 2, `both verdicts are common, but ${matched} matched`);
});

describe('a pattern is read as its author meant it', () => {
  for (const [source, good, bad] of [
    ['\\A[a-z]+\\Z', 'abc', 'abc1'],
    ['^[\\p{L}\\-\\_ ]+$', 'Anna-Lena_Ö', 'p{L}'],
    ['(?i)^(?P<word>[a-z]+)$', 'Bob', 'B0b'],
    ['^a{,2}$', 'aa', 'aaa'],
    ['^[\\w-.]+\\@x\\-y$', 'a-b.c@x-y', 'a,b@x-y'],
    ['^{[a-z]+}$', '{name}', 'name'],
    ['^\\\\A$', '\\A', ''],
    ['^(\\w)\\1$', 'aa', 'ab'],
    ['^(?!.*(.)\\1{2}).+$', 'aabb', 'abbb'],
  ]) {
    it(source, () => assert.deepEqual([matchesPattern(source, good), matchesPattern(source, bad)], [true, false]));
  }
});
