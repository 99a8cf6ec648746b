import * as z from 'zod/mini';
import { matching } from '../../model/check.js';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { anyJson, anyObject, optionalText, orNothing, readState, validItems } from '../saved-state.js';
import { objectOf } from '../wire.js';
import { textMessage, type Part, type UiMessage } from './history.js';
import { withinBudget } from './kept-history.js';

/** What is saved beside the history. */
export interface Kept {
  /** The page context of the last question. The server keeps nothing, so it goes with a decision too. */
  context?: Json;
  /** The open request, and the inputs that it proposed, by approval id. */
  requestId?: string;
  inputs?: JsonObject;
}

/** A part goes back to the server as it came, with fields that are unknown here. */
const part = matching<Part>((value) => typeof objectOf(value).type === 'string', 'a part');

const message = z.object({ id: z.string(), role: z.string(), metadata: anyJson, parts: validItems(part) });

const savedChat = z.object({
  messages: orNothing(z.array(orNothing(message))),
  context: anyJson,
  requestId: optionalText,
  inputs: anyObject,
});

/** What was saved. Without a history it has the transcript's text, and one that has grown past the budget is shortened. */
export function readChat(turn: Turn): Kept & { messages: UiMessage[] } {
  const { messages: saved, ...kept } = readState(savedChat, turn);
  const messages = saved?.flatMap((each) => each ?? []) ?? turn.history.map(textMessage);
  return { ...kept, messages: withinBudget(messages) };
}
