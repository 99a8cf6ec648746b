import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, it } from 'node:test';
import { englishPhrases, sourceFiles, writeStrings } from '../../../scripts/strings.js';
import { languages } from '../../../src/elements/languages/index.js';
import { checkStrings } from '../../../src/elements/shared/settings.js';

const english = await englishPhrases();

/** Codes that are put together at run time, by the start that they share. */
const COMPOSED = {
  status: /^status[A-Z]/,
  risk: /^risk[A-Z]/,
  checkMin: /^checkMin(Length|Items)$/,
  checkMax: /^checkMax(Length|Items)$/,
};

/** The files of each language. */
const SUBJECTS = readdirSync(new URL('../../../src/elements/languages/de', import.meta.url))
  .map((file) => path.basename(file, '.ts'))
  .filter((subject) => subject !== 'index');

async function codesIn(language, subject) {
  const module = await import(`../../../src/elements/languages/${language}/${subject}.js`);
  return Object.values(module).flatMap(Object.keys).sort();
}

const formsOf = (phrase) => (typeof phrase === 'string' ? { other: phrase } : phrase);
const slotsOf = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

function assertNone(faults, heading) {
  assert.ok(!faults.length, `${heading}\n${faults.map((fault) => `  ${fault}`).join('\n')}`);
}

describe('the English tables', () => {
  it('use each code once', () => {
    const twice = english.flatMap(({ code, file }) => {
      const first = english.find((other) => other.code === code).file;
      return first === file ? [] : `${code} is in ${first} and ${file}`;
    });
    assertNone(twice, 'Rename one of each pair:');
  });

  it('hold no code that nothing uses', () => {
    const source = sourceFiles()
      .filter((file) => !/[/.]strings\.ts$|\/languages\//.test(file))
      .map((file) => readFileSync(file, 'utf8'))
      .join('\n');
    const isComposed = (code) =>
      Object.entries(COMPOSED).some(([start, pattern]) => pattern.test(code) && source.includes(`\`${start}\${`));
    const unused = english.filter(
      ({ code }) => !new RegExp(`'${code}'|strings\\.${code}\\b`, 'i').test(source) && !isComposed(code),
    );
    assertNone(
      unused.map(({ code, file }) => `${code} in ${file}`),
      'Use or remove:',
    );
  });

  it('keep each code and slot that a host’s `strings` for release 0.1.0 may use', () => {
    // That release's dist/strings.json.
    const released = JSON.parse(readFileSync(new URL('strings-0.1.0.json', import.meta.url), 'utf8'));
    const lost = Object.entries(released).flatMap(([code, before]) => {
      const now = english.find((entry) => entry.code === code)?.phrase;
      if (!now) return code;
      const kept = slotsOf(formsOf(now).other);
      return slotsOf(formsOf(before).other).flatMap((slot) => (kept.includes(slot) ? [] : `${slot} of ${code}`));
    });
    assertNone(lost, 'Bring back:');
  });

  it('are shipped as a file that `strings` accepts', async (t) => {
    const folder = mkdtempSync(path.join(tmpdir(), 'strings-'));
    t.after(() => rmSync(folder, { recursive: true }));
    await writeStrings(folder);
    const shipped = checkStrings(JSON.parse(readFileSync(path.join(folder, 'strings.json'), 'utf8')), 'strings');
    assert.equal(shipped.confirm, 'Confirm');
    assert.equal(shipped.needsApproval.one, '{n} action needs your OK');
    assert.equal(shipped.serverNoUser, 'You are not signed in.');
  });
});

for (const [language, chunk] of Object.entries(languages)) {
  const { strings } = await chunk.load();
  const translated = english.filter(({ code }) => code in strings);

  describe(`src/elements/languages/${language}`, () => {
    it('has every code', () => {
      const missing = english.filter(({ code }) => !(code in strings));
      assertNone(
        missing.map(({ code, phrase, file }) => `${code}: ${JSON.stringify(phrase)}, // ${file}`),
        `Translate into ${language}:`,
      );
    });

    it('has no other code', () => {
      assertNone(
        Object.keys(strings).filter((code) => !translated.some((entry) => entry.code === code)),
        `Remove from ${language}:`,
      );
    });

    it('has each code once, in the file where German has it', async () => {
      for (const subject of SUBJECTS) {
        assert.deepEqual(await codesIn(language, subject), await codesIn('de', subject));
      }
      const codes = await Promise.all(SUBJECTS.map((subject) => codesIn(language, subject)));
      assert.deepEqual(codes.flat().sort(), Object.keys(strings).sort());
    });

    it('has the slots of the English phrase', () => {
      const faults = translated.flatMap(({ code, phrase }) =>
        Object.entries(formsOf(strings[code])).flatMap(([form, text]) => {
          // These forms may put their number into words.
          const counts = (slot) => slot !== '{n}' || !['zero', 'one', 'two'].includes(form);
          const [wanted, found] = [formsOf(phrase).other, text].map((item) => slotsOf(item).filter(counts).join(' '));
          return wanted === found ? [] : `${code} (${form}) needs "${wanted}", but has "${found}"`;
        }),
      );
      assertNone(faults, `Mend the slots in ${language}:`);
    });

    it('has the plural forms of the language', () => {
      const wanted = new Intl.PluralRules(language).resolvedOptions().pluralCategories.sort().join(', ');
      const faults = translated.flatMap(({ code, phrase }) => {
        const isPlural = typeof phrase !== 'string' || typeof strings[code] !== 'string';
        const found = Object.keys(formsOf(strings[code])).sort().join(', ');
        return isPlural && found !== wanted ? `${code} has ${found}` : [];
      });
      assertNone(faults, `Give each the forms ${wanted}:`);
    });
  });
}
