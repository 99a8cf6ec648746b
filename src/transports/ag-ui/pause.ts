import type { Json } from '../../model/json/json.js';

/** What must be remembered of an interrupt in order to answer it. */
export interface PendingInterrupt {
  id: string;
  /** The id of its call on the card, which is the interrupt's own where it has no tool call. */
  callId: string;
  /** The name of the dialect's `AnswerFormat` in which it is answered. */
  answer: string;
  takesReason?: boolean;
  /** It can only be declined. A result under its call's id may be another call's. */
  blocked?: boolean;
  /** Its interrupt asks about several calls, and takes one answer for them all. */
  inBatch?: boolean;
  /** It is answered by a tool message for the call whose id is `id`, and not in `resume`. */
  byMessage?: boolean;
  /** Whatever else its format needs. It is stored, so it must hold no secret. */
  data?: Json;
}

/** A run that ended in interrupts. */
export interface Pause {
  /** The run's id, which is also that of its request. */
  id: string;
  /** Its interrupts, under the name by which they are stored. */
  gates: PendingInterrupt[];
  safeResend?: boolean;
  /** The server has taken an answer. */
  answered?: boolean;
}

/** The `answer` of an interrupt that waits for the result of a page tool, and not for the person. */
export const PAGE_ANSWER = 'page';

export const waitsForPage = ({ answer }: PendingInterrupt): boolean => answer === PAGE_ANSWER;
