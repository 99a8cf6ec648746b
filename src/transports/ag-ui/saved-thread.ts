import * as z from 'zod/mini';
import { anyJson, anyList, anyObject, optionalFlag, optionalText, orNothing, validItems } from '../saved-state.js';
import type { Pause } from './pause.js';

/** A pause is answered whole, so one with an interrupt that cannot be read is no longer open. */
const pause: z.ZodMiniType<Pause> = z.object({
  id: z.string(),
  gates: z.array(
    z.object({
      id: z.string(),
      callId: z.string(),
      answer: z.string(),
      takesReason: optionalFlag,
      blocked: optionalFlag,
      inBatch: optionalFlag,
      byMessage: optionalFlag,
      hasNoCall: optionalFlag,
      takesAnswers: optionalFlag,
      noCancel: optionalFlag,
      once: optionalFlag,
      holds: orNothing(z.array(z.string())),
      dialect: optionalText,
      data: anyJson,
    }),
  ),
  safeResend: optionalFlag,
  sent: optionalFlag,
  answered: optionalFlag,
});

/** What a `Thread` saves. */
export const savedThread = z.object({
  id: optionalText,
  messages: anyJson,
  state: anyJson,
  context: anyJson,
  pause: orNothing(pause),
  earlier: validItems(pause),
  declined: anyList,
  edits: anyObject,
  owner: optionalText,
  isHeld: optionalFlag,
  isBuiltIn: optionalFlag,
  secretPaths: anyObject,
});
