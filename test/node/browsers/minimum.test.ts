// The README names the oldest browsers that will do. The build takes care of syntax; this checks CSS and APIs.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { featuresOf } from './features.js';

const compatibility = createRequire(import.meta.url)('mdn-compat-data');

/** Features whose absence takes nothing away but polish, each with what happens without it. */
const OPTIONAL = {
  'api.HTMLElement.popover': "A launcher is fixed in the page's own stacking order, as with --tc-z-index",
  'api.HTMLElement.togglePopover': 'The same',
  'css.properties.-webkit-locale': 'Nothing: only browsers that have it lose the language in a reset',
  'css.properties.content-visibility': 'A long answer is laid out whole',
  'css.properties.content.alt_text': 'The Add button has no plus sign',
  'css.properties.field-sizing': 'A type picker is as wide as its longest entry',
  'css.properties.forced-color-adjust': 'Nothing: Safari has no forced colours',
  'css.properties.print-color-adjust': 'Nothing: older Chrome takes the prefixed property beside it',
  'css.properties.scrollbar-width': 'The scrollbar has its usual width',
  'css.properties.user-select': "A code block's heading can be selected with its code",
};

const isOptional = (name) => Object.keys(OPTIONAL).some((feature) => `${name}.`.startsWith(`${feature}.`));

/** Turns "17.5" into a number that compares with others. */
function rank(version) {
  const [major, minor = 0] = version.replace('≤', '').split('.').map(Number);
  return major * 100 + minor;
}

function isSupported(statements, version) {
  return [statements]
    .flat()
    .filter(({ flags, prefix, alternative_name }) => !flags && !prefix && !alternative_name)
    .some(({ version_added: added }) => added && rank(added) <= rank(version));
}

function unsupported(entries, minimums) {
  return [...featuresOf(entries)].flatMap(([name, file]) => {
    const support = name.split('.').reduce((data, key) => data?.[key], compatibility)?.__compat?.support;
    const lacking = Object.keys(minimums).filter(
      (browser) => support && !isSupported(support[browser], minimums[browser]),
    );
    return lacking.length && !isOptional(name) ? [`${name} in ${path.basename(file)}: ${lacking.join(', ')}`] : [];
  });
}

test("the README's oldest browsers have all the CSS and the APIs that the widget uses", async () => {
  const [, chrome, firefox, safari] = /Chrome (\d+), Firefox (\d+) or Safari (\d+\.\d+)/.exec(
    await readFile('README.md', 'utf8'),
  );
  assert.deepEqual(unsupported(['src/index.ts', 'src/standalone.ts', 'src/core.ts'], { chrome, firefox, safari }), []);
});

test('the check finds what is too new', async (t) => {
  const folder = await mkdtemp(path.join(tmpdir(), 'features-'));
  t.after(() => rm(folder, { recursive: true }));
  const file = path.join(folder, 'new.ts');
  await writeFile(
    file,
    `css\`p:has(b) { text-wrap: wrap; color: red }\`;
    Promise.withResolvers();
    AbortSignal.any([]);
    [].values().toArray();
    document.body.showPopover();
    new Intl.Segmenter();
    structuredClone([].at(0));`,
  );
  assert.deepEqual(
    unsupported([file], { firefox: '120' }).map((line) => line.split(' ')[0]),
    [
      'css.selectors.has',
      'css.properties.text-wrap',
      'css.properties.text-wrap.wrap',
      'javascript.builtins.Promise.withResolvers',
      'api.AbortSignal.any_static',
      'javascript.builtins.Iterator.toArray',
      'api.HTMLElement.showPopover',
      'javascript.builtins.Intl.Segmenter',
    ],
  );
});
