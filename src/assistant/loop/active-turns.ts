import type { Scope } from '../calls/ledger.js';
import { abortWith } from '../shared/abortable.js';

/** The exchanges that are under way in this process, so that a session's can be stopped from outside. */
export class ActiveTurns {
  readonly #running = new Map<AbortController, Scope>();

  /** Does work under a signal that aborts with `outer`, and when its session is cancelled. */
  async during<T>(scope: Scope, outer: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const unlink = outer && abortWith(controller, outer);
    this.#running.set(controller, scope);
    try {
      return await work(controller.signal);
    } finally {
      this.#running.delete(controller);
      unlink?.();
    }
  }

  abort({ user, conversationId }: Scope, reason: unknown): void {
    for (const [controller, scope] of this.#running) {
      if (scope.user === user && scope.conversationId === conversationId) controller.abort(reason);
    }
  }
}
