// The widget's main-thread time: beside its peers, and as its input grows.
import { medians } from './measure.js';
import { opening, showingCalls, streaming, typing } from './scenarios.js';
import { SUBJECTS } from './stage.js';
import { heading, row } from './tables.js';

const PEERS = ['deep-chat', 'assistant-ui', 'Persona'];

/** The stream takes 6.3 seconds. A peer that is not done soon after has the thread busy all the time. */
const FAST_STREAM = { against: 'plain text', goal: 1.5, cap: 9 };

/** Each with the subject that it is held against, and the most that the widget may cost in proportion. */
const COMPARISONS = [
  { name: '50 kB streamed, mixed', scenario: streaming('mixed', 50), ...FAST_STREAM, runs: 3 },
  { name: '50 kB streamed, one code block', scenario: streaming('code', 50), ...FAST_STREAM },
  { name: '50 kB streamed, one table', scenario: streaming('table', 50), ...FAST_STREAM },
  {
    name: '5 kB at 100 deltas a second',
    scenario: streaming('mixed', 5, { burst: 2, interval: 20 }),
    against: 'deep-chat',
    goal: 1 / 3,
  },
  { name: 'Opening 2,000 messages', scenario: opening(2000), against: 'deep-chat', goal: 1 / 5 },
  // A few milliseconds of noise weigh much here.
  { name: 'Cold start', scenario: opening(0), against: 'deep-chat', goal: 1, runs: 9, peerRuns: 9 },
];

/** Each with a small and a large scenario, and the most that the large one may cost in proportion. */
const GROWTH = [
  {
    name: 'Streaming short paragraphs, 200 kB against 20 kB',
    scenarios: [20, 200].map((kB) => streaming('paragraphs', kB)),
    goal: 12,
  },
  {
    name: 'Streaming unfenced JSON, 100 kB against 10 kB',
    scenarios: [10, 100].map((kB) => streaming('json', kB)),
    goal: 12,
  },
  { name: 'Opening 20,000 messages against 2,000', scenarios: [2000, 20_000].map(opening), goal: 2 },
  {
    name: 'The longest task while a card appears, 500 calls against 50',
    subject: 'card',
    scenarios: [50, 500].map(showingCalls),
    figure: 'longest',
    goal: 2,
    runs: 3,
  },
  ...Object.entries({ beside: 'note', within: 'lines.0.sku' }).map(([place, path]) => ({
    name: `A key in a form, ${place} a list of 2,000 rows against 20`,
    subject: 'card',
    scenarios: [20, 2000].map((length) => typing(length, path)),
    goal: 2,
  })),
];

const ms = (figure) => figure.toFixed(figure < 20 ? 1 : 0);
const cell = ({ cpu, longest, fault }) => fault ?? `${ms(cpu)} (${longest.toFixed(0)})`;
const verdict = (ratio, goal, ...results) => (ratio <= goal && !results.some(({ fault }) => fault) ? 'Yes' : 'No');

const scriptOf = ({ cpu, style, layout, inFrames }) => cpu - style - layout - inFrames;

function profileCells(result) {
  const { style, layout, frames, inFrames, heap } = result;
  return [ms(style), ms(layout), `${ms(inFrames)} (${frames})`, ms(scriptOf(result)), heap.toFixed(1)];
}

function printProfiles(profiles) {
  const columns = ['Style', 'Layout', 'Frames (how many)', 'Script and network', 'Heap, MB'];
  heading('Where the CPU goes, ms', ...columns, "Ratio with plain text's script");
  for (const { name, widget, plain } of profiles) {
    if (widget.fault || plain.fault) continue;
    const least = (widget.cpu - scriptOf(widget) + scriptOf(plain)) / plain.cpu;
    row(name, ...profileCells(widget), least.toFixed(2));
    row('The same as plain text', ...profileCells(plain), '');
  }
}

export async function printComparisons(bench) {
  const profiles = [];
  heading('CPU ms (longest task)', 'Widget', 'Plain text', ...PEERS, 'Ratio', 'Goal', 'Met', 'Ahead of every peer');
  for (const { name, scenario, against, goal, cap = 15, runs = 1, peerRuns = 1 } of COMPARISONS.filter(bench.wants)) {
    const names = ['widget', 'plain text', ...PEERS];
    const entries = names.map((each) => {
      const subject = SUBJECTS[each];
      return { subject, scenario, cap, runs: subject.peer ? peerRuns : runs };
    });
    const results = await medians(bench, entries);
    const [widget, plain, ...peers] = results;
    const other = results[names.indexOf(against)];
    const ratio = widget.cpu / other.cpu;
    const isAhead = !widget.fault && peers.every(({ cpu }) => widget.cpu < cpu);
    const ratioText = `${other.fault ? 'under ' : ''}${ratio.toFixed(2)} × ${against}`;
    row(name, ...results.map(cell), ratioText, goal.toFixed(2), verdict(ratio, goal, widget), isAhead ? 'Yes' : 'No');
    if (against === 'plain text') profiles.push({ name, widget, plain });
  }
  if (profiles.length) printProfiles(profiles);
}

export async function printGrowth(bench) {
  heading('CPU ms (longest task)', 'Small', 'Large', 'Ratio', 'Goal', 'Met');
  for (const { name, subject = 'widget', scenarios, figure = 'cpu', goal, runs = 1 } of GROWTH.filter(bench.wants)) {
    const entries = scenarios.map((scenario) => ({ subject: SUBJECTS[subject], scenario, runs }));
    const [small, large] = await medians(bench, entries);
    const ratio = large[figure] / small[figure];
    row(name, cell(small), cell(large), ratio.toFixed(1), goal, verdict(ratio, goal, small, large));
  }
}
