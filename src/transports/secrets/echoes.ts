import type { Decision } from '../../model/request/decision.js';
import { isObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request/request.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { TransportEvent } from '../../model/transport.js';
import { objectOf } from '../wire.js';
import { TypedSecrets } from './typed-secrets.js';

/** Sends a decision and reads the answer. It must keep the secrets out of the state that it saves. */
export type Exchange = (secrets?: TypedSecrets) => AsyncIterable<TransportEvent>;

function hiddenIn({ message, code, values, notes }: LocalizedText, secrets: TypedSecrets): LocalizedText {
  const detail = values?.detail;
  return {
    message: secrets.hideInText(message),
    code,
    ...(secrets.hideInText(message) === message && notes && { notes }),
    values: typeof detail === 'string' ? { ...values, detail: secrets.hideInText(detail) } : values,
  };
}

/** A further question, which may quote the last answer or offer it again. It is not yet checked, so a field may be anything. */
function hiddenInRequest(request: ConfirmationRequest, secrets: TypedSecrets): ConfirmationRequest {
  const hide = (text: string): string => (typeof text === 'string' ? secrets.hideInText(text) : text);
  const hideInCall = (call: ToolCall): ToolCall => ({
    ...call,
    ...(call.hint && { hint: hide(call.hint) }),
    ...(isObject(call.payload) && { payload: objectOf(secrets.clearedPayload(call.id, call.payload)) }),
  });
  return {
    ...request,
    ...(request.message && { message: hide(request.message) }),
    tools: Array.isArray(request.tools)
      ? request.tools.map((call) => (isObject(call) ? hideInCall(call as ToolCall) : call))
      : request.tools,
  };
}

/** The answer to a decision, without the secrets that the person typed. */
export async function* withoutEchoes(decisions: Decision[], exchange: Exchange): AsyncGenerator<TransportEvent> {
  const secrets = new TypedSecrets(decisions);
  // A secret may be split between pieces, so each text is held until it is whole.
  const held = new Map<string, Extract<TransportEvent, { type: 'text' | 'reasoning' }>>();
  function* release(...ids: string[]): Generator<TransportEvent> {
    for (const id of ids) {
      const text = held.get(id);
      if (text && held.delete(id)) yield { ...text, delta: secrets.hideInText(text.delta) };
    }
  }

  try {
    for await (const event of exchange(secrets)) {
      if (event.type === 'text' || event.type === 'reasoning') {
        held.set(event.id, { ...event, delta: (held.get(event.id)?.delta ?? '') + event.delta });
        continue;
      }
      yield* event.type === 'text-end' ? release(event.id) : release(...held.keys());
      if (event.type === 'error') yield { type: 'error', ...hiddenIn(event, secrets) };
      else if (event.type === 'request') yield { ...event, request: hiddenInRequest(event.request, secrets) };
      else if (event.type === 'call' && event.config) {
        yield { ...event, config: objectOf(secrets.maskedArguments(event.id, event.config) ?? event.config) };
      } else if ('text' in event && event.text) {
        const text = secrets.hideInText(event.text);
        yield text === event.text ? event : { ...event, text, ...('notes' in event && { notes: undefined }) };
      } else yield event;
    }
  } catch (error) {
    throw error instanceof UserFacingError ? new UserFacingError(hiddenIn(error.note, secrets), error) : error;
  } finally {
    yield* release(...held.keys());
  }
}
