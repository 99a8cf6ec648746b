// ADK's middleware, ag-ui-adk. It pauses by leaving open a second call, which wraps the one that needs confirmation.
import { randomId } from '../../../model/id.js';
import { stringify, type Json, type JsonObject } from '../../../model/json/json.js';
import { answerOf, CONFIRMATION_CALL, readConfirmation } from '../../adk/pending-confirmation.js';
import { asText, checkedLater, jsonOrText, objectOf, objectsOf, textOf, type Fields } from '../../wire.js';
import type { Dialect, RunContext, Translator } from './dialect.js';

const REASON = 'adk:confirmation';
const FORMAT = 'adk';

/** What stands in for a result while a call waits. In a step with other calls, it comes before the wrapper. */
const PLACEHOLDER = 'This tool call requires confirmation, please approve or reject.';

const isPlaceholder = (content: Json = ''): boolean =>
  asText(content).length < 100 && asText(content).includes(PLACEHOLDER);

/** Takes the wrappers and the placeholders out of a run, and ends it with an interrupt for each wrapped call. */
class AdkTranslator implements Translator {
  /** The arguments of this run's wrappers, as text, by id. */
  readonly #wrappers = new Map<Json | undefined, string>();
  readonly #run: RunContext;

  constructor(run: RunContext) {
    this.#run = run;
  }

  *translate(event: JsonObject): Iterable<JsonObject> {
    const { type, toolCallId: id } = event;
    if (event.toolCallName === CONFIRMATION_CALL && !this.#wrappers.has(id)) this.#wrappers.set(id, '');
    if (this.#wrappers.has(id)) this.#wrappers.set(id, this.#wrappers.get(id) + (textOf(event.delta) ?? ''));
    else if (type === 'RUN_FINISHED' && this.#wrappers.size > 0) yield* this.#finish(event);
    else if (type === 'MESSAGES_SNAPSHOT') yield this.#snapshot(event);
    else if (type !== 'TOOL_CALL_RESULT' || !this.#standsIn(event)) yield event;
  }

  /** The wrappers, each as ADK's own server would send it. */
  #functionCalls(): JsonObject[] {
    return [...this.#wrappers].map(([id = null, args]) => ({ id, args: jsonOrText(args) }));
  }

  #standsIn({ toolCallId, content }: JsonObject): boolean {
    const waits = (wrapper: JsonObject): boolean => readConfirmation(wrapper).call.id === toolCallId;
    return isPlaceholder(content) || this.#functionCalls().some(waits);
  }

  #snapshot(event: JsonObject): JsonObject {
    const messages = objectsOf(event.messages);
    const calls = messages.flatMap(({ toolCalls }) => objectsOf(toolCalls));
    const hidden = new Set(
      calls.filter((call) => objectOf(call.function).name === CONFIRMATION_CALL).map(({ id }) => id),
    );
    if (hidden.size === 0) return event;
    const kept = messages
      .filter((message) => message.role !== 'tool' || !(hidden.has(message.toolCallId) || this.#standsIn(message)))
      .map((message) =>
        message.toolCalls
          ? { ...message, toolCalls: objectsOf(message.toolCalls).filter(({ id }) => !hidden.has(id)) }
          : message,
      );
    return { ...event, messages: kept };
  }

  *#finish(event: JsonObject): Iterable<JsonObject> {
    const interrupts = objectsOf(objectOf(event.outcome).interrupts).filter(({ id }) => !this.#wrappers.has(id));
    for (const wrapper of this.#functionCalls()) {
      const { confirmation, call } = readConfirmation(wrapper);
      const toolCallId = confirmation.callId;
      // A placeholder in the tool's own words was taken for its result, so the call is made anew.
      if (this.#run.results.has(toolCallId)) {
        yield { type: 'TOOL_CALL_CHUNK', toolCallId, toolCallName: call.name, delta: stringify(call.config) };
      }
      interrupts.push({ ...wrapper, reason: REASON, toolCallId });
    }
    yield { ...event, outcome: { type: 'interrupt', interrupts } };
  }
}

export const adk: Dialect = {
  translator: (run) => new AdkTranslator(run),

  questionsOf(interrupt) {
    if (interrupt.reason !== REASON) return undefined;
    const { confirmation, call } = readConfirmation(interrupt);
    const { id, callId, wrapped } = confirmation;
    return [{ pending: { id, callId, answer: FORMAT, data: wrapped }, tool: checkedLater<Fields>(call) }];
  },

  answerFormats: { [FORMAT]: ({ data }, { decision }) => answerOf(decision, data === true) },

  // Unless one message holds all the wrappers, the middleware passes on only the last answer.
  messagesBeforeAnswers(answered) {
    const toolCalls = answered
      .filter(({ answer }) => answer === FORMAT)
      .map(({ id }) => ({ id, type: 'function' as const, function: { name: CONFIRMATION_CALL, arguments: '{}' } }));
    return toolCalls.length > 0 ? [{ id: randomId(), role: 'assistant', toolCalls }] : undefined;
  },
};
