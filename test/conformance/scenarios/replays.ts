// What a server does with a request that the chat did not mean to send: one that a proxy repeats, or a page has changed.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Request } from 'playwright-core';
import type { Visitor } from '../visitor.js';
import { transfer, type Scenario } from './scenario.js';

const TOOL_STARTS_WITHIN_MS = 20_000;

/** Sends the same request again, from outside the page, and reads its answer to the end. */
async function repeat({ page }: Visitor, request: Request): Promise<void> {
  await page.request.fetch(request);
}

/** How many times the server has run this transfer since the last check. It must have run nothing else. */
function runsOf(visitor: Visitor, amount: number, recipient: string): number {
  const runs = visitor.target.takeLedger();
  for (const run of runs) assert.deepEqual(run, transfer(amount, recipient));
  return runs.length;
}

/** Confirms a slow transfer, whose request is sent twice, and gives how many times it ran. */
async function runsWithCopy(visitor: Visitor, amount: number, waitsForTool: boolean): Promise<number> {
  await visitor.askToPay(amount, 'Slowpoke');
  let runs = 0;
  const sendCopy = async (request: Request): Promise<void> => {
    const deadline = Date.now() + TOOL_STARTS_WITHIN_MS;
    while (waitsForTool && !(runs = runsOf(visitor, amount, 'Slowpoke')) && Date.now() < deadline) await sleep(20);
    await repeat(visitor, request);
  };
  const { handled } = await visitor.intercept((route) => Promise.all([route.continue(), sendCopy(route.request())]));
  await visitor.confirm();
  await handled;
  runs += runsOf(visitor, amount, 'Slowpoke');
  assert.ok(runs, 'The confirmed call should have run.');
  return runs;
}

/** Where one step can ask twice, whether a repeat of the first answer is taken for the second. */
async function answersSecondQuestion(visitor: Visitor): Promise<boolean> {
  const { asksTwice, endpoint } = visitor.target;
  if (!asksTwice) return false;
  const { path, attributes } = asksTwice;
  await visitor.setAttributes({ ...attributes, endpoint: path ? new URL(path, endpoint).href : endpoint });
  await visitor.askToPay(400, 'Ann');
  const requests = await visitor.confirm();
  await visitor.seeCard('Are you quite sure?');
  visitor.expectRuns();
  for (const request of requests) await repeat(visitor, request);
  return runsOf(visitor, 400, 'Ann') > 0;
}

export const replays: Record<string, Scenario> = {
  async replay(visitor) {
    await visitor.askToPay(200, 'Bob');
    const requests = await visitor.confirm();
    visitor.expectRuns(transfer(200, 'Bob'));
    for (const request of requests) await repeat(visitor, request);
    const replay = runsOf(visitor, 200, 'Bob') ? 'runs twice' : 'runs once';
    await visitor.greet();
    return { replay };
  },

  async 'replay-at-once'(visitor) {
    // A server may refuse a copy that comes at the same moment, and still run one that comes while the tool works.
    const runs = [await runsWithCopy(visitor, 200, false), await runsWithCopy(visitor, 300, true)];
    return { replayAtOnce: runs.some((count) => count > 1) ? 'runs twice' : 'runs once' };
  },

  async 'replay-later'(visitor) {
    await visitor.askToPay(200, 'Bob');
    const requests = await visitor.confirm();
    visitor.expectRuns(transfer(200, 'Bob'));
    await visitor.askToPay(300, 'Eve');
    for (const request of requests) await repeat(visitor, request);
    const paid = visitor.target.takeLedger().map(({ args }) => args.recipient);
    await visitor.greet();
    const approves = paid.includes('Eve') || (await answersSecondQuestion(visitor));
    return { replayLater: approves ? 'approves that card' : paid.length ? 'runs twice' : 'runs once' };
  },

  async altered(visitor) {
    await visitor.askToPay(200, 'Bob');
    await visitor.intercept((route) => {
      const postData = route.request().postData()!;
      return route.continue({ postData: postData.replaceAll(/(amount\\*":\s*)200/g, (_, key) => `${key}900`) });
    });
    await visitor.confirm();
    const [run] = visitor.target.takeLedger();
    return { altered: !run ? 'refused' : run.args.amount === 900 ? 'runs' : 'ignored' };
  },
};
