import type { Decision } from '../../model/request/decision.js';
import type { LocalizedText } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { TransportEvent } from '../../model/transport.js';
import { TypedSecrets } from './typed-secrets.js';
import { objectOf } from '../wire.js';

function hiddenIn({ message, code, values }: LocalizedText, secrets: TypedSecrets): LocalizedText {
  const detail = values?.detail;
  return {
    message: secrets.hideInText(message),
    code,
    values: typeof detail === 'string' ? { ...values, detail: secrets.hideInText(detail) } : values,
  };
}

/** The answer to a decision, without the secrets that the person typed. The transcript is stored, and a backend may repeat them. */
export async function* withoutSecretEchoes(
  events: AsyncIterable<TransportEvent>,
  decisions: Decision[],
): AsyncGenerator<TransportEvent> {
  if (!decisions.some(({ maskedConfig }) => maskedConfig)) return void (yield* events);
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
    for await (const event of events) {
      if (event.type === 'text' || event.type === 'reasoning') {
        held.set(event.id, { ...event, delta: (held.get(event.id)?.delta ?? '') + event.delta });
        continue;
      }
      yield* event.type === 'text-end' ? release(event.id) : release(...held.keys());
      if (event.type === 'error') yield { type: 'error', ...hiddenIn(event, secrets) };
      else if (event.type === 'call' && event.config) {
        yield { ...event, config: objectOf(secrets.maskedArguments(event.id, event.config) ?? event.config) };
      } else if ('text' in event && event.text) yield { ...event, text: secrets.hideInText(event.text) };
      else yield event;
    }
  } catch (error) {
    throw error instanceof UserFacingError ? new UserFacingError(hiddenIn(error.note, secrets), error) : error;
  } finally {
    yield* release(...held.keys());
  }
}
