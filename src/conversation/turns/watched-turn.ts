import { UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../strings.js';

/** After Stop, a tool in the page has this long to say how it ended. */
const STOP_GRACE_MS = 300;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One exchange with a backend, which ends even if the transport hangs or ignores its signal. */
export class WatchedTurn {
  /** Whether the person stopped it. */
  stopped = false;
  /** Whether it has ended, after which the transport is no longer heard. */
  over = false;

  readonly #controller = new AbortController();
  #heardAt = Date.now();
  #timer?: ReturnType<typeof setTimeout>;
  #giveUp?: (error: UserFacingError) => void;
  readonly #silenceMs: number;

  constructor(silenceMs: number) {
    this.#silenceMs = silenceMs;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  readonly keepAlive = (): void => {
    this.#heardAt = Date.now();
  };

  stop(): void {
    if (this.stopped || this.over) return;
    this.stopped = true;
    this.#controller.abort();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#giveUp?.(new UserFacingError(localized('turnStopped'))), STOP_GRACE_MS);
  }

  /** Does work with the backend. Rejects when it fails or falls silent. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const abandoned = new Promise<never>((_, reject) => (this.#giveUp = reject));
    if (!this.stopped) this.#watchSilence();
    try {
      return await Promise.race([work(), abandoned]);
    } catch (error) {
      this.#controller.abort();
      throw error;
    } finally {
      this.over = true;
      clearTimeout(this.#timer);
    }
  }

  #watchSilence(): void {
    const left = this.#heardAt + this.#silenceMs - Date.now();
    if (left > 0) this.#timer = setTimeout(() => this.#watchSilence(), Math.min(left, LONGEST_TIMER_MS));
    else this.#giveUp?.(new UserFacingError(localized('backendSilent', { seconds: this.#silenceMs / 1000 })));
  }
}
