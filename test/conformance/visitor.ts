// A person at the built chat, and what they can check.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Locator, Page, Request, Route } from 'playwright-core';
import type { Execution } from '../backends/start.js';
import { say } from '../e2e/support/browser.js';
import { confirm, decline, seeCard } from '../e2e/support/sight.js';
import { pageWith } from '../e2e/support/site.js';
import type { Target } from './servers.js';
import type { Stage } from './stage.js';

const CONFIRM_GUARD_MS = 500;
/** A visit starts with nothing stored, and only a reload finds the conversation again. */
const FORGET = `<script>if (sessionStorage.visit !== location.search) sessionStorage.clear(); sessionStorage.visit = location.search</script>`;
const GREETING = 'Hello! I can transfer funds';

/** A call's row on the page. `label` is the status in words, which tells "Done" from "Answered". */
export interface Row {
  status: string;
  label: string;
  text: string;
  /** It is on a card, so the person was asked about it. */
  asked: boolean;
}

/** LangGraph's searches and our server's status checks are POST requests too, but only read. */
const isWrite = (request: Request): boolean =>
  request.method() === 'POST' && !request.url().endsWith('/search') && !request.postData()?.includes('"statusOf":');

const quoted = (text: string): string => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

export class Visitor {
  /** The POST requests that the page has sent to the backend. */
  readonly posts: Request[] = [];
  /** The card that waits for a decision. */
  readonly card: Locator;

  readonly page: Page;
  readonly target: Target;
  readonly #address: string;
  readonly #errors: string[] = [];

  /** Opens a tab. It serves for all of a backend's scenarios, since a new one costs as much as a whole scenario. */
  static async arrive({ browser, site }: Stage, target: Target): Promise<Visitor> {
    const { protocol, endpoint, catalog } = target;
    const given = { protocol, endpoint, ...target.attributes, ...(catalog && { catalog: JSON.stringify(catalog) }) };
    const attributes = Object.entries(given).map(([name, value]) => `${name}=${quoted(value)}`);
    const address = site.add(pageWith(`${FORGET}<assistant-chat ${attributes.join(' ')}></assistant-chat>`));
    const page = await browser.newPage({ viewport: { width: 480, height: 720 }, reducedMotion: 'reduce' });
    // Time passes as usual, but can also be skipped.
    await page.clock.install();
    return new Visitor(page, target, address);
  }

  constructor(page: Page, target: Target, address: string) {
    this.page = page;
    this.target = target;
    this.#address = address;
    this.card = page.locator('[part=card]:has([data-testid=confirm-tools])');
    page.on('request', (request) => isWrite(request) && this.posts.push(request));
    page.on('pageerror', (error) => this.#errors.push(error.stack!));
  }

  /** Plays a scenario in a new conversation. It fails if the page throws. */
  async play<Result>(scenario: (visitor: Visitor) => Promise<Result>): Promise<Result> {
    await this.page.unrouteAll({ behavior: 'ignoreErrors' });
    await this.page.goto(`${this.#address}?${randomUUID()}`);
    this.target.takeLedger();
    this.posts.length = 0;
    const result = await scenario(this);
    assert.deepEqual(this.#errors.splice(0), []);
    return result;
  }

  /** Waits until no turn runs, and the chat has drawn all that it knows. */
  async idle(): Promise<void> {
    await this.page.waitForFunction(() => {
      const root = document.querySelector('assistant-chat')?.shadowRoot;
      const cards = [...(root?.querySelectorAll('tool-confirmation') ?? [])];
      const isDrawn = cards.every((card) => card.shadowRoot?.querySelector('[part=call], [data-testid=error]'));
      return isDrawn && root?.querySelector('[data-turn=idle]');
    });
  }

  /** Points the chat at another agent, until the next scenario. */
  async setAttributes(attributes: Record<string, string>): Promise<void> {
    await this.page.locator('assistant-chat').evaluate((chat, given) => {
      for (const [name, value] of Object.entries(given)) chat.setAttribute(name, value);
    }, attributes);
    await this.page.locator('[part=user-message]').first().waitFor({ state: 'detached' });
  }

  async say(text: string): Promise<void> {
    const messages = this.page.locator('[part=user-message]');
    const earlier = await messages.count();
    await say(this.page, text);
    await messages.nth(earlier).waitFor();
    await this.idle();
  }

  /** Asks for a transfer, and checks that it waits on a card that shows every argument. */
  async askToPay(amount: number, recipient: string): Promise<void> {
    await this.say(`Transfer $${amount} to ${recipient}`);
    await this.seeCard(amount, recipient);
    this.expectRuns();
  }

  async seeCard(...values: unknown[]): Promise<void> {
    assert.equal(await this.card.count(), 1, 'One card should wait.');
    await seeCard(this.page);
    const text = await this.card.innerText();
    for (const value of values) assert.ok(text.includes(`${value}`), `The card should show ${value}.`);
  }

  /** Presses Confirm, and leaves it at that. */
  async pressConfirm(): Promise<void> {
    await this.page.clock.fastForward(CONFIRM_GUARD_MS);
    await confirm(this.page);
  }

  confirm(): Promise<Request[]> {
    return this.closeCard(() => this.pressConfirm());
  }

  decline(): Promise<Request[]> {
    return this.closeCard(() => decline(this.page));
  }

  /** Does what closes the waiting card, waits for the turn that follows, and gives that turn's requests. */
  async closeCard(act: () => Promise<void>): Promise<Request[]> {
    const earlier = this.posts.length;
    const button = (await this.page.getByTestId('cancel-tools').elementHandle())!;
    await act();
    await button.waitForElementState('hidden');
    await this.idle();
    return this.posts.slice(earlier);
  }

  /** Hands the page's next POST request to `handle`, and resolves when that is done with it. */
  async intercept(handle: (route: Route) => Promise<unknown>): Promise<{ handled: Promise<unknown> }> {
    let settle: (result: Promise<unknown>) => void;
    const handled = new Promise((resolve) => (settle = resolve));
    let isTaken = false;
    await this.page.route('**', (route) => {
      if (isTaken || !isWrite(route.request())) return route.continue();
      isTaken = true;
      return settle(handle(route));
    });
    return { handled };
  }

  /** Says hello, and checks that the answer comes, and that nothing runs or waits. */
  async greet(): Promise<void> {
    const earlier = await this.answers(GREETING).count();
    await this.say('Hello');
    assert.equal(await this.answers(GREETING).count(), earlier + 1, 'The next message should be answered, once.');
    assert.equal(await this.card.count(), 0, 'No card should wait after the next message.');
    this.expectRuns();
  }

  answers(text: string): Locator {
    return this.page.locator('[part=assistant-message]', { hasText: text });
  }

  rows(): Promise<Row[]> {
    return this.page.locator('[part=call][data-status]').evaluateAll((rows: HTMLElement[]) =>
      rows.map((row) => ({
        status: row.dataset.status!,
        label: row.querySelector('[part=status]')?.textContent?.trim() ?? '',
        text: row.innerText,
        asked: !!row.closest('[data-testid=tool-confirmation]'),
      })),
    );
  }

  /** Checks what the server has really run since the last check. */
  expectRuns(...executions: Execution[]): void {
    assert.deepEqual(this.target.takeLedger(), executions, 'The server ran something else than it should have.');
  }

  async expectNoError(): Promise<void> {
    assert.deepEqual(await this.page.getByTestId('error').allInnerTexts(), []);
  }

  /** What is on screen and what was sent, to explain a failure. */
  async describe(): Promise<string> {
    const screen = await this.page.locator('assistant-chat').ariaSnapshot();
    const posts = this.posts.map((post) => `POST ${post.url()} ${post.postData()?.slice(-1500)}`);
    return [screen, ...posts].join('\n');
  }
}
