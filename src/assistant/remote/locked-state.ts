import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { TurnContext } from '../calls/turn-context.js';
import { localized } from './strings.js';

const KEY = 'remote';
const FIRST_POLL = 10;
const SLOWEST_POLL = 250;

/** What the ledger keeps of a conversation with an agent. */
export type RemoteState = {
  /** What the agent knows the conversation and the person by. Both are random. */
  conversationId: string;
  visitorId: string;
  /** What the transport last saved. */
  transport?: Json;
  /** The latest pause whose answer may have reached the agent. */
  answered?: string;
  /** The position of a message that may have reached the agent, and whose answer is not known to be whole. */
  unanswered?: number;
  /** Until when a turn has the lock, in milliseconds since the epoch. */
  heldUntil?: number;
};

/**
 * A conversation's state, locked by one turn. The lock lapses with its lease, as when its process is killed.
 * It is part of the versioned state, so a turn that has lost it can neither write nor, therefore, send.
 */
export class LockedState {
  readonly #run: TurnContext;
  #value: RemoteState;
  #version: number;
  #isStored = false;
  #writing: Promise<unknown> = Promise.resolve();

  private constructor(run: TurnContext, value: RemoteState, version: number) {
    this.#run = run;
    this.#value = value;
    this.#version = version;
  }

  /** Does work once no other turn has the conversation. It waits for that until `patience` milliseconds have passed. */
  static async during<T>(run: TurnContext, patience: number, work: (state: LockedState) => Promise<T>): Promise<T> {
    const state = await LockedState.#take(run, Date.now() + patience);
    const timer = setInterval(() => void state.#write(run.lease).catch(run.onError), run.lease / 3);
    try {
      return await work(state);
    } finally {
      clearInterval(timer);
      await state.#write(0).catch(run.onError);
    }
  }

  static async #take(run: TurnContext, until: number): Promise<LockedState> {
    const { ledger, scope, signal } = run;
    for (let pause = FIRST_POLL; ; pause = Math.min(pause * 2, SLOWEST_POLL)) {
      signal.throwIfAborted();
      const stored = await ledger.findState!(scope, KEY);
      const value = (stored?.value as RemoteState | undefined) ?? { conversationId: randomId(), visitorId: randomId() };
      const state = new LockedState(run, value, stored?.version ?? 0);
      if ((value.heldUntil ?? 0) <= Date.now() && (await state.#write(run.lease))) return state;
      if (Date.now() >= until || (await ledger.standingOf?.(scope)) === 'erased') throw busy();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  get value(): Readonly<RemoteState> {
    return this.#value;
  }

  /** Changes the state in memory, until the next write. */
  set(patch: Partial<RemoteState>): void {
    this.#value = { ...this.#value, ...patch };
    this.#isStored = false;
  }

  /** Resolves once the ledger has all that was set. Rejects where another turn has taken the conversation. */
  async store(): Promise<void> {
    await this.#writing;
    const isCurrent = this.#isStored && this.#value.heldUntil! > Date.now();
    if (!isCurrent && !(await this.#write(this.#run.lease))) throw busy();
  }

  #write(lockFor: number): Promise<boolean> {
    const { ledger, scope } = this.#run;
    const written = this.#writing.then(async () => {
      const before = this.#value;
      const heldUntil = lockFor && Date.now() + lockFor;
      const won = await ledger.saveState!(scope, KEY, { version: this.#version + 1, value: { ...before, heldUntil } });
      this.#isStored = won && this.#value === before;
      if (!won) return false;
      this.#version++;
      this.#value = { ...this.#value, heldUntil };
      return true;
    });
    this.#writing = written.catch(() => {});
    return written;
  }
}

const busy = (): UserFacingError => new UserFacingError(localized('runAgentBusy'));
