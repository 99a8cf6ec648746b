import * as z from 'zod/mini';
import { anyList, anyObject, optionalFlag, optionalText, validItems } from '../saved-state.js';

/** What an `AdkSessionReader` saves. */
export const savedSession = z.object({
  id: optionalText,
  visitor: optionalText,
  hasContext: optionalFlag,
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
