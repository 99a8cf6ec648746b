// A free-form pause is one whose backend does not say how it is answered, such as a hand-written `interrupt()`.
// Any answer may be read there as yes, even `false`, so only the host's catalog can give one for a decline.
import { isObject, type Json } from '../model/json/json.js';
import type { Decision } from '../model/request/decision.js';
import type { ToolCall } from '../model/request/request.js';

/** The name of a call that the backend does not name. */
export const UNNAMED = 'action';

const QUESTION_FIELDS = ['question', 'message', 'prompt'];

/** A call that shows all of what a backend says about its pause: the question as the hint, and the rest as arguments. */
export function freeFormCall(id: string, said: Json = null): ToolCall {
  const call = { name: UNNAMED, id, editable: false };
  if (said === null) return call;
  if (typeof said === 'string') return { ...call, hint: said };
  if (!isObject(said)) return { ...call, config: { value: said } };
  const field = QUESTION_FIELDS.find((name) => typeof said[name] === 'string');
  if (!field) return { ...call, config: said };
  const { [field]: hint, ...config } = said;
  return { ...call, hint: hint as string, config };
}

/** What to send for a decision. `undefined` means that nothing may be sent, while `null` and `false` are answers. */
export function freeFormAnswer(decision: Decision | undefined): Json | undefined {
  return decision?.approved && decision.answer === undefined ? { approved: true } : decision?.answer;
}
