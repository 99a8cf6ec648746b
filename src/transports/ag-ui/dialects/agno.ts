import type { Json, JsonObject } from '../../../model/json/json.js';
import { asText, objectOf, textOf } from '../../wire.js';
import type { Dialect, RunContext, Translator } from './dialect.js';

/** The reason of the interrupts that are made here, and the name of their answer's format. */
const CONFIRMATION = 'agno:confirmation';

/**
 * Agno sends no interrupt. It tells of each step of its own in a `RAW` event, so a call that has ended and is followed by
 * one has run, whether or not it had a result. A call that is followed by none waits for an answer.
 */
class AgnoTranslator implements Translator {
  readonly #run: RunContext;
  /** The last of Agno's own events. Until the first, the server may be any other. */
  #step: string | undefined;
  #text = '';
  /** The calls that have ended since that event, with their results. The next may say that one of them failed. */
  readonly #ended = new Map<string, JsonObject | undefined>();
  /** The confirmed calls that have yet to run. */
  readonly #resumed: Set<string | undefined>;

  constructor(run: RunContext) {
    this.#run = run;
    this.#resumed = new Set([...run.decisions.values()].filter(({ approved }) => approved).map(({ id }) => id));
  }

  *translate(event: JsonObject): Generator<JsonObject> {
    const { type, source, toolCallId } = event;
    if (type === 'RAW' && source === 'agno') yield* this.#readStep(objectOf(event.event));
    else if (this.#step === undefined) yield event;
    else if (type === 'TEXT_MESSAGE_CONTENT') yield* this.#readText(event);
    else if (type === 'TOOL_CALL_RESULT') this.#ended.set(asText(toolCallId), event);
    else if (typeof toolCallId === 'string') yield* this.#readCall(event, toolCallId);
    else if (type === 'RUN_FINISHED') yield* [...this.end(), this.#asPause(event)];
    else if (type === 'RUN_ERROR') yield* [...this.end(), event];
    else yield event;
  }

  *end(): Generator<JsonObject> {
    for (const [id, result] of this.#ended) if (result && this.#ended.delete(id)) yield result;
  }

  *#readStep({ event: step, tool, error }: JsonObject): Generator<JsonObject> {
    this.#step = textOf(step) ?? '';
    const failed = this.#step.endsWith('ToolCallError') ? objectOf(tool).tool_call_id : undefined;
    for (const [toolCallId, result = { type: 'TOOL_CALL_RESULT', toolCallId }] of this.#ended) {
      yield toolCallId === failed ? { ...result, error: textOf(error) || true } : result;
    }
    this.#ended.clear();
  }

  /** At a pause, it repeats what the model has said. */
  *#readText(event: JsonObject): Generator<JsonObject> {
    const delta = textOf(event.delta) ?? '';
    if (this.#step?.endsWith('RunContentCompleted') && this.#text.endsWith(delta)) return;
    this.#text += delta;
    yield event;
  }

  *#readCall(event: JsonObject, id: string): Generator<JsonObject> {
    if (event.type === 'TOOL_CALL_END') this.#ended.set(id, undefined);
    // It announces a confirmed call again as it runs it. Past that, the id is free for another call.
    if (!this.#resumed.has(id)) yield event;
    else if (event.type === 'TOOL_CALL_END') this.#resumed.delete(id);
  }

  #asPause(finish: JsonObject): JsonObject {
    const { calls, pageTools } = this.#run;
    const interrupts: Json[] = [...this.#ended.keys()]
      .filter((id) => !pageTools.has(calls.get(id)?.function.name ?? ''))
      .map((id) => ({ id, toolCallId: id, reason: CONFIRMATION }));
    return interrupts.length === 0 || finish.outcome
      ? finish
      : { ...finish, outcome: { type: 'interrupt', interrupts } };
  }
}

/** Agno, through its AG-UI interface. */
export const agno: Dialect = {
  translator: (run) => new AgnoTranslator(run),

  questionsOf({ reason }, { pending: { id, callId }, tool }) {
    if (reason !== CONFIRMATION) return undefined;
    return [
      {
        pending: { id, callId, answer: CONFIRMATION, byMessage: true, takesReason: true },
        tool: { ...tool, hint: undefined, editable: false },
      },
    ];
  },

  answerFormats: {
    // It takes all but `accepted: true` for a no.
    [CONFIRMATION]: (_, { decision }) =>
      decision?.approved ? { accepted: true } : { accepted: false, note: decision?.reason || undefined },
  },
};
