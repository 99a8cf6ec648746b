import * as z from 'zod/mini';
import { pendingReview } from '../langchain/review-answer.js';
import { anyList, optionalFlag, optionalText, orNothing, validItems } from '../saved-state.js';

/** The pause of the latest card. */
const savedPause = z.object({
  requestId: z.string(),
  /** A fingerprint of the interrupts. Their ids are not enough, since those of one step are all the same. */
  print: z.string(),
  /** Without a `review`, an interrupt is free-form, and its call on the card has its id. */
  interrupts: z.array(z.object({ id: z.string(), review: z.optional(pendingReview) })),
  /** The server has taken this chat's answer. */
  answered: optionalFlag,
});

/** A call that has no result yet. */
const openCall = z.object({
  id: z.string(),
  /** The message that made it. */
  messageId: z.string(),
  /** The answer that this chat sent for it. */
  approved: optionalFlag,
});

/** What the transport keeps between turns. */
export const savedThread = z.object({
  id: optionalText,
  /** When the thread last changed, as far as this chat knows. */
  updatedAt: optionalText,
  /** The id of the person's latest message. */
  questionId: optionalText,
  /** The ids of the assistant's messages since then. */
  shown: anyList,
  open: validItems(openCall),
  pause: orNothing(savedPause),
});

export type SavedPause = z.infer<typeof savedPause>;
export type SavedInterrupt = SavedPause['interrupts'][number];
export type SavedThread = z.infer<typeof savedThread>;
