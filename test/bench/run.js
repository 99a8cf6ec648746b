// Measures the built widget beside its peers, and prints Markdown tables. Options: --runs 3, --only <text in a name>.
import { execFileSync } from 'node:child_process';
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { launch } from '../e2e/support/browser.js';
import { gzipKb, measureSizes } from '../e2e/support/sizes.js';
import { measure } from './measure.js';
import { startStage, SUBJECTS } from './stage.js';

const { values: options } = parseArgs({
  options: { runs: { type: 'string', default: '3' }, only: { type: 'string', default: '' } },
});

const ALL = ['widget', 'floor', 'deep-chat', 'assistant-ui'];

/** Each with the subject that it is held against, and the most that the widget may cost in proportion. */
const COMPARISONS = [
  { name: '50 kB streamed, mixed', shape: 'mixed', kB: 50, against: 'floor', goal: 2 },
  { name: '50 kB streamed, one code block', shape: 'code', kB: 50, against: 'floor', goal: 2 },
  { name: '50 kB streamed, one table', shape: 'table', kB: 50, against: 'floor', goal: 2.5 },
  {
    name: '5 kB at 100 deltas a second',
    shape: 'mixed',
    kB: 5,
    burst: 2,
    interval: 20,
    cap: 30,
    against: 'deep-chat',
    goal: 1 / 3,
  },
  { name: 'Opening 2,000 messages', messages: 2000, cap: 60, against: 'deep-chat', goal: 1 / 5 },
  // A few milliseconds of noise weigh much here, so it is run more often.
  { name: 'Cold start', repeat: 7, against: 'deep-chat', goal: 1.25 },
];

/** Each with a scenario, and what to change to make it ten times as large. */
const GROWTH = [
  { name: '500 kB against 50 kB, mixed', small: { shape: 'mixed', kB: 50 }, large: { kB: 500 } },
  { name: '200 kB against 20 kB of unfenced JSON', small: { shape: 'json', kB: 20 }, large: { kB: 200 } },
  { name: '20,000 messages against 2,000', small: { messages: 2000 }, large: { messages: 20_000 } },
  { name: '500 calls against 50', subject: 'card', small: { calls: 50 }, large: { calls: 500 } },
];

const isWanted = ({ name }) => name.includes(options.only);
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function heading(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

/** The median figures of each subject. Runs are interleaved, so that other load on the machine hits all alike. */
async function medians(names, scenario) {
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let run = 0; run < Number(options.runs) * (scenario.repeat ?? 1); run++) {
    for (const name of names) {
      if (!samples[name][0]?.fault) samples[name].push(await measure(browser, stage, SUBJECTS[name], scenario));
    }
  }
  return Object.fromEntries(
    Object.entries(samples).map(([name, list]) => {
      const median = (figure) => list.map((sample) => sample[figure]).sort((a, b) => a - b)[list.length >> 1];
      const fault = list.find((sample) => sample.fault)?.fault;
      if (fault && !SUBJECTS[name].peer) process.exitCode = 1;
      return [name, { cpu: median('cpu'), longest: median('longest'), heap: median('heap'), fault }];
    }),
  );
}

const cell = ({ cpu, longest, fault }) => fault ?? `${cpu.toFixed(0)} (${longest.toFixed(0)})`;

async function printSizes() {
  const peers = (...names) =>
    names.map((name) => `${name} ${gzipKb(stage.bundles.get(`/${SUBJECTS[name].entry}`)).toFixed(0)}`).join(', ');
  heading('Fetched, kB of gzip', 'Widget', 'Budget', 'Goal', 'Peers');
  for (const { name, kB, budget, goal } of await measureSizes(browser)) {
    row(
      name,
      kB.toFixed(1),
      budget,
      goal,
      name.includes('card') ? peers('Adaptive Cards') : peers('deep-chat', 'assistant-ui'),
    );
  }
  execFileSync(process.execPath, ['--import', 'tsx', 'test/bench/size-profile.js'], { stdio: 'inherit' });
}

async function printComparisons() {
  heading('CPU ms (longest task)', 'Widget', 'Plain text', 'deep-chat', 'assistant-ui', 'Ratio', 'Goal', 'Heap, MB');
  for (const scenario of COMPARISONS.filter(isWanted)) {
    const results = await medians(ALL, scenario);
    const { widget, [scenario.against]: other } = results;
    const ratio = `${other.fault ? 'under ' : ''}${(widget.cpu / other.cpu).toFixed(2)} × ${scenario.against.replace('floor', 'plain text')}`;
    row(
      scenario.name,
      ...ALL.map((name) => cell(results[name])),
      ratio,
      scenario.goal.toFixed(2),
      widget.heap?.toFixed(1),
    );
  }
}

async function printGrowth() {
  heading('Ten times the input: CPU ms (longest task)', 'Small', 'Large', 'Ratio');
  for (const { name, subject = 'widget', small, large } of GROWTH.filter(isWanted)) {
    const { [subject]: before } = await medians([subject], small);
    const { [subject]: after } = await medians([subject], { ...small, ...large });
    row(name, cell(before), cell(after), (after.cpu / before.cpu).toFixed(1));
  }
}

const [browser, stage] = await Promise.all([
  launch(['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']),
  startStage(),
]);
try {
  console.log(
    `Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`,
  );
  if (!options.only) await printSizes();
  await printComparisons();
  await printGrowth();
} finally {
  await Promise.all([browser.close(), stage.close()]);
}
