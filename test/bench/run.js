// Prints the benchmark's tables as Markdown. Arguments choose parts by name, and docs/performance.md lists the options.
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { launch } from '../e2e/support/browser.js';
import { hasPostgres } from '../postgres/support/cluster.js';
import { printedBy, writeToDocs } from './docs.js';
import { printFetchOrder, printSizeProfile, printSizes } from './downloads.js';
import { printInbox } from './inbox.js';
import { printComparisons, printGrowth } from './main-thread.js';
import { startStage } from './stage.js';
import { TURN_PARTS } from './turns.js';

const PARTS = {
  sizes: printSizes,
  'size-profile': printSizeProfile,
  'fetch-order': printFetchOrder,
  peers: printComparisons,
  growth: printGrowth,
  ...TURN_PARTS,
  inbox: printInbox,
};
const NEED_POSTGRES = ['server-turns', 'load', 'inbox'];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string' }, only: { type: 'string', default: '' }, write: { type: 'boolean' } },
});
const names = positionals.length ? positionals : Object.keys(PARTS);

function refuse(message) {
  console.error(message);
  process.exit(1);
}

const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) refuse(`There is no part "${unknown}". Try: ${Object.keys(PARTS).join(', ')}.`);
if (options.runs && !/^[1-9]\d*$/.test(options.runs)) refuse('--runs takes a whole number above 0.');
if (options.write && options.only) refuse('--write replaces whole tables, so it cannot be used with --only.');

const [browser, stage] = await Promise.all([
  launch(['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']),
  startStage(),
]);
const bench = {
  browser,
  stage,
  runs: options.runs && Number(options.runs),
  wants: ({ name }) => name.includes(options.only),
};

/** What a part's figures depend on. Sizes and counts of files depend on neither the machine nor its load. */
function conditionsOf(name, load) {
  if (['sizes', 'size-profile', 'fetch-order'].includes(name)) return '';
  const program = NEED_POSTGRES.includes(name) ? `Node ${process.versions.node}` : `Chromium ${browser.version()}`;
  const machine = `${cpus().length} cores of ${cpus()[0].model}`;
  return `\nMeasured with ${program} on ${machine}, from a load average of ${load.toFixed(1)}.`;
}

async function runPart(name) {
  if (NEED_POSTGRES.includes(name) && !hasPostgres())
    return console.log("\nSkipped: it needs PostgreSQL's programs. Install them, or set PG_BIN to their folder.");
  const [load] = loadavg();
  const text = await printedBy(async () => {
    await PARTS[name](bench);
    console.log(conditionsOf(name, load));
  });
  if (options.write) writeToDocs(name, text);
}

for (const name of names) {
  console.log(`\n## ${name}`);
  const start = performance.now();
  try {
    await runPart(name);
  } catch (error) {
    // The other parts take minutes, and are still of use.
    console.error(error);
    process.exitCode = 1;
  }
  console.error(`(${name} took ${Math.round((performance.now() - start) / 1000)} s)`);
}
await Promise.all([browser.close(), stage.close()]);
