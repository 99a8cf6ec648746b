import type { Decision } from '../../model/request/decision.js';
import { fingerprint } from '../../model/id.js';
import { isObject, stringify, type JsonObject } from '../../model/json/json.js';
import type { ToolCall } from '../../model/request/request.js';
import { objectOf, requiredText, textOf, type Fields } from '../wire.js';

/** The function whose call wraps a call that needs confirmation. */
export const CONFIRMATION_CALL = 'adk_request_confirmation';

/** ADK's default hint, which is written for a programmer. */
const DEFAULT_HINT = /^Please approve or reject the tool call .* by responding with a FunctionResponse/s;

/** A pause of one call. It is answered by its own id, while the result comes under the call's. */
export interface PendingConfirmation {
  id: string;
  callId: string;
  /** The payload is not an object, so the form shows it as the field `value`. */
  wrapped?: boolean;
  /** A fingerprint of the call, which tells a repeated confirmation from another one with the same id. */
  print?: string;
  /** This browser has tried to send its answer. */
  sent?: boolean;
}

/** Reads a confirmation's function call. The call that it wraps is checked later, so that a bad one can still be declined. */
export function readConfirmation(functionCall: JsonObject): { confirmation: PendingConfirmation; call: ToolCall } {
  const id = requiredText(functionCall, 'id', CONFIRMATION_CALL);
  const { originalFunctionCall, toolConfirmation } = objectOf(functionCall.args);
  const original = objectOf(originalFunctionCall);
  const { hint, payload = null } = objectOf(toolConfirmation);
  const callId = textOf(original.id) ?? id;
  const wrapped = payload !== null && !isObject(payload);
  const call = {
    id: callId,
    name: original.name,
    config: original.args ?? {},
    ...(hint && !DEFAULT_HINT.test(textOf(hint) ?? '') && { hint }),
    ...(payload === null ? { editable: false } : { payload: wrapped ? { value: payload } : payload }),
  };
  return { confirmation: { id, callId, wrapped, print: fingerprint(stringify(call)) }, call: call as ToolCall };
}

/** A `ToolConfirmation`. Python fails on any other key, and reads only a real boolean safely. */
export function answerOf(decision: Decision | undefined, wrapped?: boolean): Fields {
  const confirmed = decision?.approved === true;
  return confirmed ? { confirmed, payload: wrapped ? decision.payload?.value : decision.payload } : { confirmed };
}

/** The part that answers a confirmation. */
export const answerConfirmation = ({ id, wrapped }: PendingConfirmation, decision: Decision | undefined): object => ({
  functionResponse: { id, name: CONFIRMATION_CALL, response: answerOf(decision, wrapped) },
});
