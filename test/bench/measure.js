import { setTimeout as sleep } from 'node:timers/promises';
import { expected } from './fixtures.js';
import { median } from './tables.js';

const OWN_LIMIT_SECONDS = 120;

/** Says what is wrong with a rendering, so that no subject looks fast by drawing less. */
function faultIn(snapshot, markdown, isPlain) {
  const { words, elements } = expected(markdown);
  let at = 0;
  for (const word of words) {
    at = snapshot.text.indexOf(word, at);
    if (at < 0) return `"${word}" is missing`;
    at += word.length;
  }
  const lacking = isPlain ? undefined : Object.keys(elements).find((name) => snapshot.elements[name] < elements[name]);
  return lacking && `too few ${lacking} elements`;
}

/** A trace's events on the main thread. */
function mainThreadEvents(trace) {
  const events = JSON.parse(trace).traceEvents;
  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const main = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(thread));
  return events.filter((event) => main.has(thread(event)));
}

const tasksOf = (events) => events.filter(({ name }) => name === 'ThreadControllerImpl::RunTask');
const longestTask = (events) => tasksOf(events).reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;

/** The tasks in which the browser makes a frame: it hit-tests under the pointer, paints and commits. */
function framesOf(events) {
  const frames = tasksOf(events).filter(({ args }) => args?.src_func === 'ScheduledActionSendBeginMainFrame');
  return { frames: frames.length, inFrames: frames.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000 };
}

const inTime = (work, seconds) => Promise.race([work.then(() => true), sleep(seconds * 1000, false, { ref: false })]);

/**
 * One run of a scenario in a new browser context. Times are the renderer's main-thread CPU, in milliseconds.
 * A peer is given up after `cap` seconds.
 */
async function measure({ browser, stage }, subject, scenario, cap) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 800 } });
  try {
    const page = await context.newPage();
    await page.goto(stage.url);
    const devtools = await context.newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const metrics = async () =>
      Object.fromEntries(
        (await devtools.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, value]),
      );
    const { work, markdown = '', repeats = 1, check } = await scenario(page, subject, stage);

    await browser.startTracing(page, { categories: ['toplevel'] });
    const before = await metrics();
    const working = work();
    working.catch(() => undefined);
    const finished = await inTime(working, subject.peer ? cap : OWN_LIMIT_SECONDS);
    if (finished) await sleep(150); // Work that is put off until after the last paint counts too.
    const after = await metrics();
    const [cpu, style, layout] = ['Task', 'RecalcStyle', 'Layout'].map(
      (name) => ((after[`${name}Duration`] - before[`${name}Duration`]) * 1000) / repeats,
    );
    if (!finished) {
      // The trace can end only once the running script has.
      const ending = [
        devtools.send('Emulation.setScriptExecutionDisabled', { value: true }),
        devtools.send('Runtime.terminateExecution'),
      ];
      await inTime(Promise.allSettled(ending), 1);
    }
    const events = mainThreadEvents(await browser.stopTracing());
    if (!finished) return { cpu, fault: 'did not finish' };

    await devtools.send('HeapProfiler.collectGarbage');
    const heap = (await metrics()).JSHeapUsedSize / 1e6;
    const fault = (await check?.()) || faultIn(await page.evaluate('probe.snapshot()'), markdown, subject.plain);
    return { cpu, longest: longestTask(events), style, layout, ...framesOf(events), heap, fault };
  } finally {
    await context.close();
  }
}

/**
 * The median figures of each entry, which is a subject and a scenario with a number of runs. The entries take turns, so
 * that other load on the machine hits all alike. A fault of our own fails the benchmark.
 */
export async function medians(bench, entries) {
  const samples = entries.map(() => []);
  const runsOf = ({ runs }) => bench.runs ?? runs;
  for (let run = 0; run < Math.max(...entries.map(runsOf)); run++) {
    for (const [index, entry] of entries.entries()) {
      if (run >= runsOf(entry) || samples[index].at(-1)?.fault) continue;
      samples[index].push(await measure(bench, entry.subject, entry.scenario, entry.cap));
    }
  }
  return samples.map((list, index) => {
    const { fault, ...last } = list.at(-1);
    if (fault && !entries[index].subject.peer) process.exitCode = 1;
    const figures = Object.keys(last).map((name) => [name, median(list.map((sample) => sample[name]))]);
    return { ...Object.fromEntries(figures), fault };
  });
}
