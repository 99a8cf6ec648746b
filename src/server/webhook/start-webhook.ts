import type { ClaimedNotice, Ledger } from '../../assistant/calls/ledger.js';
import type { Reporter } from '../../assistant/shared/reporter.js';
import { messageOf } from '../../assistant/tools/tool-error.js';
import { pause } from '../pause.js';
import { postingTo, TIMEOUT_MS, type Post, type Receiver } from './receiver.js';

const POLL_MS = 1000;
const AT_ONCE = 10;
/** If a process dies as it delivers a notice, another takes it over after this long. */
const CLAIM_MS = TIMEOUT_MS + 5000;
const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 60 * 60_000;
const MAX_AGE_MS = 7 * 24 * 60 * 60_000;

export interface WebhookOptions extends Receiver {
  ledger: Ledger;
  /** Hears of each attempt that fails. By default it is `console.error`. */
  onError?: Reporter['onError'];
}

type Outbox = Required<Pick<Ledger, 'claimNotices' | 'rescheduleNotice'>>;

function outboxOf(ledger: Ledger): Outbox {
  if (typeof ledger?.claimNotices === 'function' && ledger.rescheduleNotice) return ledger as Outbox;
  throw new TypeError('The webhook needs the methods claimNotices() and rescheduleNotice(), which this ledger lacks.');
}

/** It doubles, and varies by up to a quarter, so that a receiver which comes back does not get everything at once. */
const retryDelay = (attempts: number): number =>
  Math.round(Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), SLOWEST_RETRY_MS) * (1 + Math.random() / 4));

class Courier {
  readonly #posts = new Set<AbortController>();
  readonly #outbox: Outbox;
  readonly #post: Post;
  readonly #onError: Reporter['onError'];
  #isClosed = false;
  #wake?: () => void;

  constructor({ ledger, onError = console.error, ...receiver }: WebhookOptions) {
    this.#outbox = outboxOf(ledger);
    this.#post = postingTo(receiver);
    // A host's hook that fails must not end the deliveries.
    this.#onError = (...fault) => void new Promise((resolve) => resolve(onError(...fault))).catch(console.error);
  }

  async run(): Promise<void> {
    for (let faults = 0; !this.#isClosed;) {
      const woken = new Promise<void>((resolve) => (this.#wake = resolve));
      try {
        const time = Date.now();
        const claimed = await this.#outbox.claimNotices({ time, until: time + CLAIM_MS, limit: AT_ONCE });
        await Promise.all(claimed.map((each) => this.#deliver(each).catch(this.#onError)));
        faults = 0;
        if (claimed.length) continue;
      } catch (error) {
        // A database that is away is reported once.
        if (!faults++) this.#onError(error);
      }
      await pause(POLL_MS, woken);
    }
  }

  stop(): void {
    this.#isClosed = true;
    this.#wake?.();
    for (const post of this.#posts) post.abort();
  }

  async #deliver(claimed: ClaimedNotice): Promise<void> {
    const isTooOld = Date.now() - Date.parse(claimed.notice.timestamp) > MAX_AGE_MS;
    await this.#outbox.rescheduleNotice(claimed.id, isTooOld ? null : await this.#attempt(claimed));
  }

  /** Gives the time of the next attempt, or null if none is needed. */
  async #attempt(claimed: ClaimedNotice): Promise<number | null> {
    const post = new AbortController();
    const timer = setTimeout(
      () => post.abort(new DOMException('It did not answer in time.', 'TimeoutError')),
      TIMEOUT_MS,
    );
    this.#posts.add(post);
    if (this.#isClosed) post.abort();
    try {
      await this.#post(claimed, post.signal);
      return null;
    } catch (cause) {
      if (this.#isClosed) return Date.now();
      this.#report(claimed, cause);
      return Date.now() + retryDelay(claimed.attempts);
    } finally {
      clearTimeout(timer);
      this.#posts.delete(post);
    }
  }

  #report({ attempts, notice: { type, data } }: ClaimedNotice, error: unknown): void {
    const { user, conversationId, callId } = data;
    // `fetch` says only that it failed, and keeps why in the cause.
    const cause = (error as Error).cause ?? error;
    const fault = new Error(`The webhook did not take ${type} (attempt ${attempts}). ${messageOf(cause)}`, { cause });

    this.#onError(Object.assign(fault, { code: 'webhookFailed' }), { user, conversationId, callId });
  }
}

/**
 * Delivers the ledger's notices, as Standard Webhooks, until it is closed. Each arrives at least once.
 * Any number of processes can do this for one ledger.
 */
export function startWebhook(options: WebhookOptions): { close(): Promise<void> } {
  const courier = new Courier(options);
  const running = courier.run();
  return {
    close() {
      courier.stop();
      return running;
    },
  };
}
