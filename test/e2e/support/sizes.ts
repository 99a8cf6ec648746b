import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { startBackend } from '../../backends/start.js';
import { idle, say, statusOf } from './browser.js';
import { dist, pageWith, startSite } from './site.js';

export const gzipKb = (bytes) => gzipSync(bytes).length / 1000;

const card = (call) =>
  pageWith(
    `<tool-confirmation request='${JSON.stringify({ tools: [{ name: 'pay', config: { amount: 1 }, ...call }] })}'></tool-confirmation>`,
    { script: 'tool-confirmation.js' },
  );
const armed = (page) => page.getByTestId('confirm-tools').click({ trial: true });

async function editAndConfirm(page) {
  await say(page, 'Transfer $200 to Bob');
  await page.getByTestId('edit-transfer_funds').click();
  await page.getByTestId('field-transfer_funds-amount').fill('150');
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'transfer_funds', 'succeeded');
  await page.locator('.markdown').first().waitFor();
  await idle(page);
}

const chat = (endpoint, attributes = '', options = undefined) =>
  pageWith(`<assistant-chat endpoint="${endpoint}" ${attributes}></assistant-chat>`, options);

/** Each with its budget and the project's goal, in kB of gzip. The conversation uses the largest transport. */
const SCENARIOS = [
  { name: 'A plain card, alone', budget: 43.3, goal: 34, html: () => card(), use: armed },
  {
    name: 'A card with Markdown, alone',
    budget: 58.3,
    goal: 48,
    html: () => card({ ui: { type: 'card', content: 'Pay **now**' } }),
    use: (page) => page.locator('.markdown').waitFor(),
  },
  {
    name: 'The chat, ready for input',
    budget: 42,
    goal: 42,
    html: chat,
    use: (page) => page.getByTestId('chat-input').click(),
  },
  { name: 'A Markdown answer, an edit and a confirmation', budget: 132.5, goal: 85, html: chat, use: editAndConfirm },
  {
    name: 'A closed launcher, through loader.js',
    budget: 4,
    goal: 4,
    html: (endpoint) => chat(endpoint, 'mode="launcher"', { script: 'loader.js' }),
    use: (page) => page.locator('[part=launcher]').waitFor(),
  },
  {
    name: 'The same in Arabic, the largest language of loader.js',
    budget: 4.25,
    goal: 4,
    html: (endpoint) => chat(endpoint, 'mode="launcher"', { script: 'loader.js', lang: 'ar' }),
    use: (page) => page.locator('[part=launcher]').waitFor(),
  },
];

/** Plays each scenario, and gives the files that the browser fetched, their kB of gzip, and what ran of them. */
export async function measureSizes(browser, isWanted = () => true) {
  // The backend first: if it fails to start, a listening site would keep the process alive.
  const backend = await startBackend('tanstack');
  const site = await startSite();

  async function play({ html, use, ...scenario }) {
    const page = await browser.newPage();
    const files = [];
    page.on('request', (request) => request.url().includes('/widget/') && files.push(path.basename(request.url())));
    await page.coverage.startJSCoverage();
    await page.goto(site.add(html(backend.endpoint)));
    await use(page);
    await page.waitForLoadState('networkidle');
    const coverage = await page.coverage.stopJSCoverage();
    await page.close();
    const kB = files.reduce((sum, file) => sum + gzipKb(readFileSync(path.join(dist, 'browser', file))), 0);
    return { ...scenario, files, kB, coverage };
  }

  try {
    const results = [];
    for (const scenario of SCENARIOS.filter(isWanted)) results.push(await play(scenario));
    return results;
  } finally {
    await Promise.all([site.close(), backend.stop()]);
  }
}
