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

/** The four budgets, each with the kB of gzip that a browser fetches for it. The last uses the largest transport. */
export async function measureSizes(browser) {
  // The backend first: if it fails to start, a listening site would keep the process alive.
  const backend = await startBackend('tanstack');
  const site = await startSite();
  const chat = pageWith(`<assistant-chat endpoint="${backend.endpoint}"></assistant-chat>`);

  async function fetched(html, use) {
    const page = await browser.newPage();
    const files = [];
    page.on('request', (request) => request.url().includes('/widget/') && files.push(path.basename(request.url())));
    await page.goto(site.add(html));
    await use(page);
    await page.waitForLoadState('networkidle');
    await page.close();
    return files.reduce((sum, file) => sum + gzipKb(readFileSync(path.join(dist, 'browser', file))), 0);
  }

  try {
    const markdownCard = card({ ui: { type: 'card', content: 'Pay **now**' } });
    return [
      { name: 'A plain card, alone', budget: 44, kB: await fetched(card(), armed) },
      {
        name: 'A card with Markdown, alone',
        budget: 61,
        kB: await fetched(markdownCard, (page) => page.locator('.markdown').waitFor()),
      },
      {
        name: 'The chat, ready for input',
        budget: 59,
        kB: await fetched(chat, (page) => page.getByTestId('chat-input').fill('Hi')),
      },
      { name: 'A Markdown answer, an edit and a confirmation', budget: 128, kB: await fetched(chat, editAndConfirm) },
    ];
  } finally {
    await Promise.all([site.close(), backend.stop()]);
  }
}
