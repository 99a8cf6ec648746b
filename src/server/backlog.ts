import type { AssistantEvent } from '../assistant/calls/events.js';
import type { Pacing } from '../assistant/shared/pacing.js';
import { MAX_BYTES } from '../model/request/limits.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { localized } from './strings.js';

/** With this many events unsent, the model waits. */
const FULL = 64;
/** A handler cannot be made to wait, so with this many its progress is dropped. */
const OVERFLOWING = 2000;

/** Counts the events that a client has yet to take, so that a slow one cannot fill the server's memory. */
export class Backlog implements Pacing {
  #size = 0;
  #wake = (): void => {};

  /** Gives whether the event is to be sent. */
  add(event: AssistantEvent): boolean {
    if (this.#size >= OVERFLOWING && event.type === 'outcome' && event.status === 'running') return false;
    this.#size++;
    return true;
  }

  take(): void {
    if (--this.#size === 0) this.#wake();
  }

  async room(): Promise<void> {
    if (this.#size >= FULL) await new Promise<void>((resolve) => (this.#wake = resolve));
  }

  checkSize(size: number): void {
    if (size > MAX_BYTES) throw new UserFacingError(localized('serverReplyTooLarge', { limit: MAX_BYTES }));
  }
}
