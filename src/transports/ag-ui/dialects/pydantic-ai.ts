import { equal, type JsonObject } from '../../../model/json/json.js';
import type { Report } from '../../../model/request/decision.js';
import { asText, jsonOrText, objectOf, textOf } from '../../wire.js';
import { argumentsOf } from '../messages.js';
import { standardResult } from './defaults.js';
import type { Dialect, RunContext } from './dialect.js';
import { withInterrupts } from './with-interrupts.js';

/** The outcomes that are neither a success nor a failure. An interrupted tool may have done its work. */
const UNFINISHED = new Map<unknown, Report['status']>([
  ['interrupted', 'unknown'],
  ['skipped', 'skipped'],
]);

/** Where it did not ask, its result has no mark but this shape. To take another server's for one costs only a short wait. */
const hasItsShape = ({ timestamp, role, messageId, metadata }: JsonObject): boolean =>
  !!timestamp && role === 'tool' && !metadata && /^[\da-f-]{36}$/.test(textOf(messageId) ?? '');

/** A result with what the next event says of it. Despite that event's name, its value is plain JSON. */
function withOutcome(result: JsonObject, { type, entityId, encryptedValue }: JsonObject): JsonObject {
  if (type !== 'REASONING_ENCRYPTED_VALUE' || entityId !== result.messageId) return result;
  const { pydantic_ai } = objectOf(jsonOrText(textOf(encryptedValue) ?? ''));
  return pydantic_ai ? { ...result, metadata: { pydantic_ai } } : result;
}

/** Its message repeats the call. That is news only where validation has changed an argument. */
function withoutRepeat(interrupt: JsonObject, calls: RunContext['calls']): JsonObject {
  const { message, ...rest } = interrupt;
  const call = calls.get(asText(rest.toolCallId ?? ''));
  const [, name, args = ''] = /^Approve ([^(]+)\((.*)\)\?$/s.exec(textOf(message) ?? '') ?? [];
  return call && name === call.function.name && equal(jsonOrText(args), argumentsOf(call)) ? rest : interrupt;
}

/** Pydantic AI, through its AG-UI adapter. */
export const pydanticAi: Dialect = {
  // A failure looks like a success until the event after it, and a status that has been shown is final.
  translator({ answered, calls }) {
    const hasAsked = answered.some(({ id, callId }) => id === `int-${callId}`);
    let held: JsonObject | undefined;
    return {
      *translate(event) {
        if (held) yield withOutcome(held, event);
        held = event.type === 'TOOL_CALL_RESULT' && (hasAsked || hasItsShape(event)) ? event : undefined;
        if (!held) yield withInterrupts(event, (interrupts) => interrupts.map((each) => withoutRepeat(each, calls)));
      },
      end: () => (held ? [held] : []),
    };
  },

  readResult(event, known) {
    const { outcome = 'success' } = objectOf(objectOf(event.metadata).pydantic_ai);
    if (outcome === 'success') return undefined;
    const status = known.approved === false ? undefined : UNFINISHED.get(outcome);
    return status ? { status, text: textOf(event.content) } : standardResult(event, { ...known, mark: 'error' });
  },
};
