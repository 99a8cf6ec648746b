import type { Incoming } from '../model/messages.js';
import type { CallHeading, PageToolResult } from '../model/transport.js';
import type { BatchDecision } from './calls/decide.js';
import type { PastEvent } from './calls/events.js';
import type { GrantableTool } from './calls/grants.js';
import type { Ledger, Scope } from './calls/ledger.js';
import type { Review } from './calls/review.js';
import type { TurnEnvironment } from './calls/turn-context.js';
import type { Pacing } from './shared/pacing.js';
import type { Reporter } from './shared/reporter.js';

/** What a client asks of an assistant. */
export type Command =
  | { type: 'send'; message: Incoming }
  /** A `message` is taken after the decision, if it is a further one. */
  | { type: 'decide'; decision: BatchDecision; message?: Incoming }
  /** Ends a call's wait for a second approver. The turn is the asker's, and asks no model. */
  | { type: 'review'; review: Review }
  /** Carries on from where the conversation stands. */
  | { type: 'resume' };

/** One turn: whose it is, where it is recorded, what is asked, and where its events go. */
export interface EngineTurn extends TurnEnvironment {
  command: Command;
  /** How the calls ended that the page was asked to run. They are recorded before the command is carried out. */
  pageResults?: readonly PageToolResult[];
  /** How long a claim on a call outlives its process, in milliseconds. */
  lease?: number;
  pacing?: Pacing;
}

/** What carries out an assistant's turns. The server's handler and a chat in the page know it by this alone. */
export interface Engine extends Reporter {
  /** Some tool has an `approval` rule. */
  readonly needsApprovers?: boolean;
  /** It keeps state of its own in the ledger. */
  readonly needsState?: boolean;
  /** Resolves when the turn has ended. A decision that changes nothing rejects with a refusal, before any event. */
  runTurn(turn: EngineTurn): Promise<void>;
  /** The title and formats of a tool, for a call that the client learns of from the ledger alone. */
  headingOf?(name: string): CallHeading;
  /** The tools that a person can let run without a card, as they now are. */
  rememberedTools?(): GrantableTool[];
  /**
   * All that happened in a conversation, or nothing if the ledger lacks it. It runs nothing.
   * It starts at the person's message with the id `since`, if there is one.
   */
  recount(ledger: Ledger, scope: Scope, since?: string): Promise<PastEvent[]>;
}
