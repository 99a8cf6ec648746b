// The transports of AG-UI and of the AI SDK keep the history in their state, and send all of it with each request.
import { isObject, type Json } from '../../model/json/json.js';
import type { Transport } from '../../model/transport.js';

const KEEPS_HISTORY = /^\["(ag-ui|ai-sdk)",/;

const roleOf = (message: Json): Json | undefined => (isObject(message) ? message.role : undefined);

/**
 * A transport's state with no more than `limit` of its latest messages, and its instructions. The cut falls before a
 * message of the person's, so it never parts a call from its result, and the last such message always stays.
 */
export function withLatestHistory({ id = '' }: Transport, state: Json | undefined, limit: number): Json | undefined {
  if (!KEEPS_HISTORY.test(id) || !isObject(state) || !Array.isArray(state.messages)) return state;
  const { messages } = state;
  if (messages.length <= limit) return state;
  const questions = messages.flatMap((message, index) => (roleOf(message) === 'user' ? index : []));
  const cut = questions.find((index) => index >= messages.length - limit) ?? questions.at(-1) ?? 0;
  const isInstruction = (message: Json): boolean => roleOf(message) === 'system' || roleOf(message) === 'developer';
  return { ...state, messages: messages.filter((message, index) => index >= cut || isInstruction(message)) };
}
