import assert from 'node:assert/strict';
import { after, before, beforeEach, type TestContext } from 'node:test';
import type { Browser, Page } from 'playwright-core';
import { startBackend, type Backend, type BackendName, type Execution } from '../../backends/start.js';
import { idle, launch, say, statusOf, visit } from '../support/browser.js';
import { seeCard } from '../support/sight.js';
import { pageWith, startSite } from '../support/site.js';

export const transfer = (amount: number, recipient: string) => ({
  tool: 'transfer_funds',
  args: { amount, recipient },
});
export const CLOSING = { tool: 'close_account', args: { account_id: 'ACC123' } };
export const BOTH = 'Transfer $500 to Charlie and close account ACC123';

/** Sends a message, and waits until the card that it leads to is in view. */
export async function ask(page: Page, text: string): Promise<void> {
  await say(page, text);
  await page.getByTestId('confirm-tools').waitFor();
  await idle(page);
  await seeCard(page);
}

/** Says hello, and waits for the scripted model's answer. */
export async function greet(page: Page): Promise<void> {
  await say(page, 'Hello');
  await page.getByText('Hello! I can transfer funds').first().waitFor();
}

/** For the enclosing suite: a real server, and a browser that loads the built chat from another origin. */
export function stage(name: BackendName) {
  let backend: Backend;
  let browser: Browser;
  let site: Awaited<ReturnType<typeof startSite>>;
  before(async () => void ([backend, browser, site] = await Promise.all([startBackend(name), launch(), startSite()])));
  after(() => Promise.all([browser?.close(), backend?.stop(), site?.close()]));
  beforeEach(async () => void (await backend.takeLedger()));

  return {
    endpoint: (): string => backend.endpoint,

    /** Opens a chat as a new visitor. `posts` collects the bodies of the messages and decisions that it sends. */
    async open(test: TestContext, given: Record<string, string> = {}): Promise<{ page: Page; posts: string[] }> {
      const { protocol, endpoint, assistantId = '' } = backend;
      const attributes = Object.entries({ protocol, endpoint, 'assistant-id': assistantId, ...given });
      const chat = `<assistant-chat ${attributes.map(([key, value]) => `${key}="${value}"`).join(' ')}></assistant-chat>`;
      const page: Page = await visit(test, browser, site.add(pageWith(chat)));
      const posts: string[] = [];
      page.on('request', (request) => {
        if (request.method() === 'POST' && !request.url().includes('/sessions')) posts.push(request.postData()!);
      });
      return { page, posts };
    },

    /** Waits for each call's status and for the turn's end, and then checks what the server really ran. */
    async expect(page: Page, statuses: Record<string, string>, ledger: Execution[]): Promise<void> {
      for (const [key, status] of Object.entries(statuses)) await statusOf(page, key, status);
      await idle(page);
      assert.deepEqual(await backend.takeLedger(), ledger);
    },
  };
}
