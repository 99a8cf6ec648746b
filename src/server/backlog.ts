import type { Provider, ProviderEvent } from '../assistant/loop/provider.js';
import { valueText } from '../model/card/bindings.js';
import { MAX_BYTES } from '../model/request/limits.js';
import { UserFacingError } from '../model/user-facing-error.js';
import type { TransportEvent } from '../model/transport.js';
import { localized } from './strings.js';

/** With this many events unsent, the model waits. */
const FULL = 64;
/** A handler cannot be made to wait, so with this many its progress is dropped. */
const OVERFLOWING = 2000;
/** What even the smallest piece of a reply counts for, so that endless empty ones end too. */
const SMALLEST_PIECE = 8;

/** Counts the events that a client has yet to take, so that a slow one cannot fill the server's memory. */
export class Backlog {
  #size = 0;
  #wake = (): void => {};

  /** Gives whether the event is to be sent. */
  add(event: TransportEvent): boolean {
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
}

function sizeOf(event: ProviderEvent, streamed: ReadonlySet<string | undefined>): number {
  if ('delta' in event) return event.delta?.length ?? 0;
  return event.type === 'call' && !streamed.has(event.id) ? valueText(event.args).length : 0;
}

/** A provider that gets no further ahead than the backlog allows, and whose replies have a limit. */
export function paced(provider: Provider, backlog: Backlog): Provider {
  const respond: Provider['respond'] = async function* (prompt) {
    const streamed = new Set<string>();
    let size = 0;
    for await (const event of provider.respond(prompt)) {
      size += Math.max(sizeOf(event, streamed), SMALLEST_PIECE);
      if (size > MAX_BYTES) throw new UserFacingError(localized('serverReplyTooLarge', { limit: MAX_BYTES }));
      if (event.type === 'call-delta') streamed.add(event.id);
      yield event;
      await backlog.room();
    }
  };
  return {
    ...provider,
    name: provider.name,
    timeout: provider.timeout,
    compose: provider.compose?.bind(provider),
    respond,
  };
}
