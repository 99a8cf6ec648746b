import { setTimeout as sleep } from 'node:timers/promises';
import { answer, expected, history } from './fixtures.js';
import { installProbes } from './probes.js';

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

function longestTask(trace) {
  const events = JSON.parse(trace).traceEvents;
  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const main = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(thread));
  const tasks = events.filter((event) => event.name === 'ThreadControllerImpl::RunTask' && main.has(thread(event)));
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;
}

const inTime = (work, seconds) => Promise.race([work.then(() => true), sleep(seconds * 1000, false, { ref: false })]);

/** Does what comes before the clock starts, and gives the work to time with the text that it must draw. */
async function prepare(page, stage, subject, { shape, kB, messages = 0, calls, burst = 8, interval = 4 }) {
  const earlier = history(messages);
  await page.evaluate(`(${installProbes})(${JSON.stringify(earlier)})`);
  const probe = (name, argument) => page.evaluate(([method, value]) => window.probe[method](value), [name, argument]);
  const until = async (word) => {
    while (!(await probe('has', word))) await sleep(100);
    await probe('frame');
  };
  const tools = Array.from({ length: calls }, (_, n) => ({ name: 'pay', config: { amount: n, to: `payee${n}x` } }));
  const mount = async () => {
    await probe('mount', {
      ...subject,
      src: subject.src ?? `/${subject.entry}`,
      properties: calls && { request: { tools } },
    });
    if (messages) await until('endofhistory');
  };
  if (calls) return { work: mount, markdown: tools.map(({ config }) => config.to).join(' ') };
  // A subject may draw only the recent messages.
  if (!shape)
    return {
      work: mount,
      markdown: earlier
        .slice(-20)
        .map(({ text }) => text)
        .join('\n'),
    };

  const markdown = answer(shape, kB * 1000);
  const sent = stage.prepare({ text: markdown, burst, interval });
  await mount();
  await probe('focus', subject.input);
  await page.keyboard.type('hi');
  await sleep(150);
  const button = await probe('centre', subject.send);
  return {
    markdown,
    work: () =>
      page.mouse
        .click(...button)
        .then(() => sent)
        .then(() => until('endofanswer')),
  };
}

/** One run in a new browser context. Times are the renderer's main-thread CPU, in milliseconds. */
export async function measure(browser, stage, subject, scenario) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 800 } });
  try {
    const page = await context.newPage();
    await page.goto(stage.url);
    const devtools = await context.newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const metric = async (wanted) =>
      (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === wanted).value;
    const { work, markdown } = await prepare(page, stage, subject, scenario);

    await browser.startTracing(page, { categories: ['toplevel'] });
    const before = await metric('TaskDuration');
    const working = work();
    working.catch(() => undefined);
    const finished = await inTime(working, subject.peer ? (scenario.cap ?? 20) : 300);
    if (finished) await sleep(150); // Work that is put off until after the last paint counts too.
    const cpu = ((await metric('TaskDuration')) - before) * 1000;
    if (!finished) {
      // The trace can end only once the running script has.
      const ending = [
        devtools.send('Emulation.setScriptExecutionDisabled', { value: true }),
        devtools.send('Runtime.terminateExecution'),
      ];
      await inTime(Promise.allSettled(ending), 1);
    }
    const longest = longestTask(await browser.stopTracing());
    if (!finished) return { cpu, longest, fault: 'did not finish' };

    await devtools.send('HeapProfiler.collectGarbage');
    const heap = (await metric('JSHeapUsedSize')) / 1e6;
    return { cpu, longest, heap, fault: faultIn(await page.evaluate('probe.snapshot()'), markdown, subject.plain) };
  } finally {
    await context.close();
  }
}
