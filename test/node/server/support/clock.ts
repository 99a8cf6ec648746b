import type { TestContext } from 'node:test';

const STEP_MS = 50;

/** Does work under a simulated clock that runs many times as fast. */
export async function withFastClock(t: TestContext, work: () => Promise<void>): Promise<void> {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: Date.now() });
  const ticking = setInterval(() => t.mock.timers.tick(STEP_MS), 1);
  try {
    await work();
  } finally {
    clearInterval(ticking);
  }
}
