import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { keepLineEndings, readJson, withLineFeeds } from '../../../src/forms/typed-text.js';

describe('keepLineEndings', () => {
  it('leaves the endings of untouched lines alone, and gives new lines the text’s own', () => {
    assert.equal(keepLineEndings('a\r\nb\nc\rd', 'a\nB\nc\nd'), 'a\r\nB\nc\rd');
    assert.equal(keepLineEndings('a\r\nb', 'a\nb\nc'), 'a\r\nb\r\nc');
  });

  it('always gives the text that the person sees', () => {
    const text = fc.string({ unit: fc.constantFrom('a', '😀', '\r', '\n') });
    fc.assert(
      fc.property(text, text.map(withLineFeeds), (before, typed) => {
        assert.equal(withLineFeeds(keepLineEndings(before, typed)), typed);
        assert.equal(keepLineEndings(before, withLineFeeds(before)), before);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('readJson', () => {
  it('reads JSON that went through a word processor', () => {
    assert.deepEqual(readJson('\ufeff{“id”:\u00a02512292042121000001,}', 'Data'), {
      value: { id: 2512292042121000001n },
    });
  });

  it('names the cause and the place of a mistake', () => {
    assert.equal(
      readJson('{\n  a: 1}', 'Data').problem?.message,
      'Data is not valid JSON: unexpected "a" at line 2, column 3. Expected a name in double quotes.',
    );
  });

  it('refuses nesting past the limit', () => {
    assert.equal(readJson('['.repeat(70) + ']'.repeat(70), 'Data').problem?.code, 'tooDeep');
  });
});
