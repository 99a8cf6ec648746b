// What a confirmed turn costs the page, late in a conversation against early. Both chats get there turn by turn, with
// this package's server behind them. A script stands in for the model.
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '../../src/server.js';
import { launch } from '../e2e/support/browser.js';
import { pageWith, startSite } from '../e2e/support/site.js';
import { heading, judged, median, row } from './tables.js';
import { ASK, ANSWER, paymentHandler } from './turn-server.js';

const FEW = 10;
const MANY = Number(process.env.TURNS ?? 500);
const ROUNDS = 9;
/** Longer than the delay of a save and the last animation. */
const SETTLE_MS = 700;

/** Runs in the page, and gives the end of the chat's next turn. */
const TURN_END = `new Promise((resolve) => chat.addEventListener('assistant-turn', function hear({ detail }) {
  if (detail.phase === 'end') resolve(chat.removeEventListener('assistant-turn', hear));
}))`;

/** Runs in the page. It takes turns one after another, and shortens the wait before Confirm. */
const HURRY = `async (count, text) => {
  const chat = document.querySelector('assistant-chat');
  const { setTimeout } = window;
  const tick = () => new Promise((resolve) => setTimeout(resolve, 2));
  const button = () => [...chat.shadowRoot.querySelectorAll('tool-confirmation')].at(-1)?.shadowRoot
    ?.querySelector('[part=confirm-button]:not([disabled], [aria-disabled=true])');
  window.setTimeout = (work, ms, ...rest) => setTimeout(work, ms === 500 ? 0 : ms, ...rest);
  for (let turn = 0; turn < count; turn++) {
    chat.send(text);
    while (!button()) await tick();
    const ended = ${TURN_END};
    button().click();
    await ended;
    await tick();
  }
  window.setTimeout = setTimeout;
}`;

async function openChat(browser, url: string, turns: number) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 800 } });
  const page = await context.newPage();
  await page.goto(url);
  await page.getByTestId('chat-input').waitFor();
  await page.evaluate(`(${HURRY})(${turns}, ${JSON.stringify(ASK)})`);
  const devtools = await context.newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  const bodies: number[] = [];
  page.on('request', (request) => bodies.push(request.postDataBuffer()?.length ?? 0));
  // Waiting by locator would cost the page more than the turn does.
  const turnEnds = (act: string) =>
    page.evaluate(`{
      const chat = document.querySelector('assistant-chat');
      const ended = ${TURN_END};
      ${act};
      ended;
    }`);
  const costs: number[] = [];

  async function takeTurn(): Promise<void> {
    await sleep(SETTLE_MS);
    const before = await spent();
    await turnEnds(`chat.send(${JSON.stringify(ASK)})`);
    await sleep(SETTLE_MS);
    await turnEnds(`[...chat.shadowRoot.querySelectorAll('tool-confirmation')].at(-1).shadowRoot
      .querySelector('[part=confirm-button]').click()`);
    await sleep(SETTLE_MS);
    costs.push((await spent()) - before);
  }

  async function close(): Promise<{ cpu: number; body: number }> {
    const answers = await page.evaluate(
      `document.querySelector('assistant-chat').messages.filter(({ text }) => text === ${JSON.stringify(ANSWER)}).length`,
    );
    if (answers !== turns + costs.length) throw new Error(`${turns + costs.length} turns left ${answers} answers.`);
    await context.close();
    return { cpu: median(costs), body: Math.max(...bodies) };
  }
  return { devtools, takeTurn, close };
}

export async function printPageTurns(): Promise<void> {
  const site = await startSite(toNodeHandler(paymentHandler()));
  const url = site.add(pageWith('<assistant-chat endpoint="/agent" style="height:660px"></assistant-chat>'));
  const browser = await launch();
  try {
    const chats = [await openChat(browser, url, FEW), await openChat(browser, url, MANY)];
    // The chats take turns, so that other work on the machine weighs on both alike.
    for (let round = 0; round < ROUNDS; round++) for (const chat of chats) await chat.takeTurn();
    const [early, late] = await Promise.all(chats.map((chat) => chat.close()));
    heading('A confirmed turn in the page', `After ${FEW} turns`, `After ${MANY} turns`, 'Ratio', 'Goal', 'Met');
    row('CPU, ms', early.cpu.toFixed(0), late.cpu.toFixed(0), ...judged(late.cpu / early.cpu, 1.5));
    row('Largest request body, bytes', early.body, late.body, ...judged(late.body / early.body, 2));
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
