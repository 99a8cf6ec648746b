import * as z from 'zod/mini';
import type { Json } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { anyList, anyObject, optionalFlag, optionalText, readState, saveState, validItems } from '../saved-state.js';
import type { PendingConfirmation } from './pending-confirmation.js';

const savedSession = z.object({
  id: optionalText,
  visitor: optionalText,
  hasContext: optionalFlag,
  isReadable: optionalFlag,
  longRunning: anyObject,
  gates: validItems(
    z.object({
      id: z.string(),
      callId: z.string(),
      requestId: z.string(),
      wrapped: optionalFlag,
      print: optionalText,
      sent: optionalFlag,
    }),
  ),
  announced: anyList,
  declined: anyList,
  settled: anyList,
  attached: anyList,
});

/** What is known of an ADK session from one turn to the next. */
export class SavedSession {
  id: string | undefined;
  /** The user that was made up for a visitor who has none. */
  visitor: string | undefined;
  /** Whether the session's state holds a page context. */
  hasContext: boolean;
  /** Whether the session has ever been read. It is `false` once a read has failed, if none has worked. */
  isReadable: boolean | undefined;
  /** Every confirmation that has been shown, with the id of its request. */
  confirmations: (PendingConfirmation & { requestId: string })[];
  readonly declined: Set<unknown>;
  /** The calls that have a row. */
  protected readonly announced: Set<unknown>;
  /** The calls whose result has been reported. */
  readonly settled: Set<unknown>;
  /** The fingerprints of the files and sources that have been shown. */
  readonly attached: Set<unknown>;
  /** The names of the long-running calls that have no final result, by id. */
  protected readonly longRunning: Map<string, Json>;

  readonly #turn: Turn;

  constructor(turn: Turn) {
    const saved = readState(savedSession, turn);
    this.#turn = turn;
    this.id = saved.id;
    this.visitor = saved.visitor;
    this.longRunning = new Map(Object.entries(saved.longRunning));
    this.hasContext = saved.hasContext ?? false;
    this.isReadable = saved.isReadable;
    this.confirmations = saved.gates;
    this.declined = new Set(saved.declined);
    this.announced = new Set(saved.announced);
    this.settled = new Set(saved.settled);
    this.attached = new Set(saved.attached);
  }

  save(): void {
    saveState(this.#turn, {
      id: this.id,
      visitor: this.visitor,
      hasContext: this.hasContext,
      isReadable: this.isReadable,
      longRunning: Object.fromEntries(this.longRunning),
      gates: this.confirmations.map((confirmation) => ({ ...confirmation })),
      announced: [...this.announced],
      declined: [...this.declined],
      settled: [...this.settled],
      attached: [...this.attached],
    });
  }
}
