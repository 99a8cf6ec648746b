// What a server does with a request that the chat did not mean to send: one that a proxy repeats, or a page has changed.
import assert from 'node:assert/strict';
import type { Request } from 'playwright-core';
import type { Visitor } from '../visitor.js';
import { transfer, type Scenario } from './scenario.js';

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
    // This tool is slow, so the second request arrives while it runs.
    await visitor.askToPay(200, 'Slowpoke');
    const { handled } = await visitor.intercept((route) =>
      Promise.all([route.continue(), repeat(visitor, route.request())]),
    );
    await visitor.confirm();
    await handled;
    const runs = runsOf(visitor, 200, 'Slowpoke');
    assert.ok(runs, 'The confirmed call should have run.');
    return { replayAtOnce: runs > 1 ? 'runs twice' : 'runs once' };
  },

  async 'replay-later'(visitor) {
    await visitor.askToPay(200, 'Bob');
    const requests = await visitor.confirm();
    visitor.expectRuns(transfer(200, 'Bob'));
    await visitor.askToPay(300, 'Eve');
    for (const request of requests) await repeat(visitor, request);
    const paid = visitor.target.takeLedger().map(({ args }) => args.recipient);
    await visitor.greet();
    return { replayLater: paid.includes('Eve') ? 'approves that card' : paid.length ? 'runs twice' : 'runs once' };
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
