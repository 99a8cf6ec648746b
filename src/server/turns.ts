import type { Scope } from '../assistant/calls/ledger.js';
import type { TurnContext } from '../assistant/calls/turn-context.js';
import { HttpProblem } from './http.js';
import { pause } from './pause.js';
import { localized } from './strings.js';

/** How long a closing server lets a turn go on in which no call runs. */
const GRACE_MS = 3000;

/** One request's work. */
export interface ServedTurn {
  scope: Scope;
  controller: AbortController;
}

const closing = (): HttpProblem => new HttpProblem(503, localized('serverClosing'));

/** A handler's turns and their calls. Both go on when their client has left, so no HTTP server knows of them. */
export class Turns {
  readonly #turns = new Map<Promise<unknown>, ServedTurn>();
  readonly #calls = new Map<Promise<unknown>, ServedTurn>();
  #closed?: Promise<void>;

  get underway(): ServedTurn[] {
    return [...this.#turns.values()];
  }

  get scopesOfCalls(): Scope[] {
    return [...this.#calls.values()].map(({ scope }) => scope);
  }

  refuseIfClosed(): void {
    if (this.#closed) throw closing();
  }

  /** Starts a turn. `work` hands each of its calls to `track`. */
  start(turn: ServedTurn, work: (track: TurnContext['track']) => Promise<void>): Promise<void> {
    this.refuseIfClosed();
    const keep = (among: Map<Promise<unknown>, ServedTurn>, promise: Promise<unknown>): void => {
      const ended: Promise<unknown> = Promise.allSettled([promise]).then(() => among.delete(ended));
      among.set(ended, turn);
    };
    const working = work((call) => keep(this.#calls, call));
    keep(this.#turns, working);
    return working;
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#drain());
  }

  async #drain(): Promise<void> {
    await Promise.all([...this.#turns].map(([ended, turn]) => this.#windDown(turn, ended)));
    while (this.#calls.size) await Promise.all(this.#calls.keys());
    // Lets the last events reach their sockets.
    await pause(0);
  }

  /** Never aborts a call. A model that takes its time is stopped, and Retry carries that turn on elsewhere. */
  async #windDown(turn: ServedTurn, ended: Promise<unknown>): Promise<void> {
    const calls = (): Promise<unknown>[] => [...this.#calls].flatMap(([call, owner]) => (owner === turn ? call : []));
    do {
      await Promise.all(calls());
      await pause(GRACE_MS, ended);
    } while (calls().length);
    if (!this.#turns.has(ended)) return;
    turn.controller.abort(closing());
    await pause(GRACE_MS, ended);
  }
}
