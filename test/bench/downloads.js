// What a browser fetches: how much, and in which order.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBackend } from '../backends/start.js';
import { say } from '../e2e/support/browser.js';
import { pageWith, startSite } from '../e2e/support/site.js';
import { gzipKb, measureSizes } from '../e2e/support/sizes.js';
import { SUBJECTS } from './stage.js';
import { heading, row } from './tables.js';

const CHAT_PEERS = ['deep-chat', 'assistant-ui', 'Persona'];
const LATENCY_MS = 400;

const yesOrNo = (isSo) => (isSo ? 'Yes' : 'No');

export async function printSizes({ browser, stage }) {
  heading('Fetched, kB of gzip', 'Widget', 'Budget', 'Goal', 'Met', 'Peers', 'Ahead of every peer');
  for (const { name, kB, budget, goal } of await measureSizes(browser)) {
    const names = name.includes('card') ? ['Adaptive Cards'] : CHAT_PEERS;
    const sizes = names.map((peer) => gzipKb(stage.bundles.get(`/${SUBJECTS[peer].entry}`)));
    const peers = names.map((peer, index) => `${peer} ${sizes[index].toFixed(0)}`).join(', ');
    row(name, kB.toFixed(1), budget, goal, yesOrNo(kB <= goal), peers, yesOrNo(kB < Math.min(...sizes)));
  }
}

/** It needs a process of its own, since it serves another build. */
export function printSizeProfile() {
  const table = execFileSync(process.execPath, ['--import', 'tsx', 'test/bench/size-profile.js'], { encoding: 'utf8' });
  console.log(table.trimEnd());
}

/** Counts the scripts that a step fetches on a slow line, and those among them that start after another has come. */
async function countFetches(page, step) {
  const counts = { all: 0, waiting: 0 };
  let hasAnswered = false;
  await page.route('**/widget/*', async (route) => {
    counts.all++;
    if (hasAnswered) counts.waiting++;
    await sleep(LATENCY_MS);
    hasAnswered = true;
    await route.continue();
  });
  await step(page);
  await page.unrouteAll({ behavior: 'wait' });
  return counts;
}

const STEPS = {
  async 'From the first key, through Send, to Confirm'(page) {
    await say(page, 'Transfer $200 to Bob');
    await page.locator('[data-testid=confirm-tools]:enabled').waitFor();
  },
  async 'From Edit to the field'(page) {
    await page.getByTestId('edit-transfer_funds').click();
    await page.getByTestId('field-transfer_funds-amount').waitFor();
  },
};

export async function printFetchOrder({ browser }) {
  const backend = await startBackend('tanstack');
  const [site, page] = await Promise.all([startSite(), browser.newPage()]);
  try {
    await page.goto(site.add(pageWith(`<assistant-chat endpoint="${backend.endpoint}"></assistant-chat>`)));
    await page.getByTestId('chat-input').waitFor();
    heading('Scripts', 'Fetched', 'Waited for another', 'Goal', 'Met');
    for (const [name, step] of Object.entries(STEPS)) {
      const { all, waiting } = await countFetches(page, step);
      row(name, all, waiting, 0, yesOrNo(!waiting));
    }
  } finally {
    await Promise.all([page.close(), site.close(), backend.stop()]);
  }
}
