import { backgroundTimer } from '../shared/time-limit.js';
import type { Secrets } from '../tools/typed-secrets.js';
import type { CallRecord } from './ledger.js';

/** How long secrets wait for the answer to a handler's question. */
const HOLD = 15 * 60_000;

const keyOf = ({ user, conversationId, id }: CallRecord): string => JSON.stringify([user, conversationId, id]);

/** Holds secrets in memory while their call waits for a further answer, since its handler will start again. */
export class HeldSecrets {
  readonly #held = new Map<string, { secrets: Secrets; timer: ReturnType<typeof setTimeout> }>();

  of(record: CallRecord): Secrets {
    return this.#held.get(keyOf(record))?.secrets ?? {};
  }

  hold(record: CallRecord, secrets: Secrets = {}): void {
    this.drop(record);
    if (!Object.keys(secrets).length) return;
    this.#held.set(keyOf(record), { secrets, timer: backgroundTimer(() => this.drop(record), HOLD) });
  }

  drop(record: CallRecord): void {
    clearTimeout(this.#held.get(keyOf(record))?.timer);
    this.#held.delete(keyOf(record));
  }
}
