// Prints what each scenario's download is made of, and how much of each part ran. It makes a build with source maps.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buildForBrowser } from '../../scripts/build-browser.js';

/** A source file belongs to the first part that matches. */
const PARTS = {
  Lit: /node_modules\/@?lit/,
  '`zod/mini`': /node_modules\/zod/,
  Markdown: /\/markdown\//,
  'The form': /\/forms?\//,
  'The validator': /\/validation\//,
  'The transport': /\/transports\/|eventsource-parser/,
  'Card blocks and formats': /\/blocks\/|\/formats\/|\/model\/card\//,
  'Requests, secrets and lossless JSON': /\/model\/|leven/,
  'Reducers and what reads their state': /\/conversation\/state\//,
  'Turns, storage and tabs': /\/conversation\//,
  'The card and its receipt': /\/tool-confirmation\/|\/value-(list|excerpt)|\/fold\./,
  "The chat's element": /\/assistant-chat\//,
  'Theme, language, hydration and loading': /./,
};

/** For each character of a script, whether it ran. Chromium lists a range after those that hold it. */
function ranCharacters({ source, functions }) {
  const ran = new Uint8Array(source.length);
  for (const { startOffset, endOffset, count } of functions.flatMap(({ ranges }) => ranges))
    ran.fill(count ? 1 : 0, startOffset, endOffset);
  return ran;
}

/** Shares each file's gzip among its source files, by their characters. */
function profile(coverage) {
  const totals = {};
  for (const script of coverage.filter(({ url }) => url.includes('/widget/'))) {
    const map = readMap(path.basename(script.url));
    const ran = ranCharacters(script);
    const kBEach = gzipKb(script.source) / script.source.length;
    let offset = 0;
    for (const [line, text] of script.source.split('\n').entries()) {
      for (let column = 0; column <= text.length; column++, offset++) {
        const source = map?.findEntry(line, column).originalSource ?? 'bundler';
        const total = (totals[source] ??= { source, kB: 0, ran: 0 });
        total.kB += kBEach;
        if (ran[offset]) total.ran += kBEach;
      }
    }
  }
  return Object.values(totals);
}

function partOf({ source }) {
  // The folder that holds the project may have any name.
  const own = source.replace(/.*(?=\/(src|node_modules)\/)/, '');
  return Object.keys(PARTS).find((part) => PARTS[part].test(own));
}

/** What no split along today's source files could save: the libraries, and the files that the scenario really uses. */
const mustStay = ({ source, kB, ran }) => source.includes('node_modules/') || ran >= kB / 3;

/** A file that the bundler wrote itself has no map. */
function readMap(file) {
  const map = path.join(outDir, `${file}.map`);
  return existsSync(map) ? new SourceMap(JSON.parse(readFileSync(map, 'utf8'))) : undefined;
}

const cell = ({ kB, ran }) => (kB < 0.05 ? '' : `${kB.toFixed(1)} (${ran.toFixed(1)})`);
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

// The test site reads this when it is imported.
process.env.DIST = mkdtempSync(path.join(tmpdir(), 'size-profile-'));
const outDir = path.join(process.env.DIST, 'browser');
const { launch } = await import('../e2e/support/browser.js');
const { gzipKb, measureSizes } = await import('../e2e/support/sizes.js');

const browser = await launch();
try {
  await buildForBrowser('assistant-chat', 'src/browser.ts', outDir, { sourcemap: 'hidden' });
  await buildForBrowser('tool-confirmation', 'src/standalone.ts', outDir, { sourcemap: 'hidden' });
  const scenarios = await measureSizes(browser, ({ name }) => !name.includes('loader.js'));
  const profiles = scenarios.map(({ coverage }) => profile(coverage));
  const sum = (files, figure) => files.reduce((all, file) => all + file[figure], 0);
  const cells = (isCounted) =>
    profiles
      .map((files) => files.filter(isCounted))
      .map((files) => cell({ kB: sum(files, 'kB'), ran: sum(files, 'ran') }));

  console.log();
  row('kB of gzip (of which ran)', ...scenarios.map(({ name }) => name));
  row('---', ...scenarios.map(() => '---'));
  for (const part of Object.keys(PARTS)) row(part, ...cells((file) => partOf(file) === part));
  row('All', ...cells(() => true));
  row('Without our files of which under a third ran', ...cells(mustStay));
  row('Goal', ...scenarios.map(({ goal }) => goal));
} finally {
  await browser.close();
  rmSync(process.env.DIST, { recursive: true });
}
