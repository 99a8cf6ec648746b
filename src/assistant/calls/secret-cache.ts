import { backgroundTimer } from '../shared/time-limit.js';
import type { Secrets } from '../tools/typed-secrets.js';
import type { CallRecord } from './ledger.js';

/** How long secrets wait for the answer to a handler's question. */
const LIFETIME = 15 * 60_000;

const keyOf = ({ user, conversationId, id }: CallRecord): string => JSON.stringify([user, conversationId, id]);

/** Keeps secrets in memory while their call waits for a further answer, since its handler will start again. */
export class SecretCache {
  readonly #entries = new Map<string, { secrets: Secrets; timer: ReturnType<typeof setTimeout> }>();

  of(record: CallRecord): Secrets {
    return this.#entries.get(keyOf(record))?.secrets ?? {};
  }

  keep(record: CallRecord, secrets: Secrets = {}): void {
    this.drop(record);
    if (!Object.keys(secrets).length) return;
    this.#entries.set(keyOf(record), { secrets, timer: backgroundTimer(() => this.drop(record), LIFETIME) });
  }

  drop(record: CallRecord): void {
    clearTimeout(this.#entries.get(keyOf(record))?.timer);
    this.#entries.delete(keyOf(record));
  }
}
