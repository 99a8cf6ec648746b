import { fingerprint } from '../../../model/id.js';
import { isObject, stringify, type Json, type JsonObject } from '../../../model/json/json.js';
import { freeFormCall } from '../../free-form.js';
import { answerReview, canDecline, INTERRUPT_ID, type PendingReview } from '../../langchain/review-answer.js';
import { readReview } from '../../langchain/review.js';
import { resultOf } from '../../langchain/tool-result.js';
import { asText, jsonOrText, listOf, objectOf, objectsOf, textOf, type Fields } from '../../wire.js';
import { wholeCall } from '../messages.js';
import type { PendingInterrupt } from '../pause.js';
import { unplacedDetails, withDetails } from '../details.js';
import { localized } from '../strings.js';
import { standardResult } from './defaults.js';
import { UNANSWERED, type Dialect, type AskedCall, type RunContext, type Translator } from './dialect.js';

const NAME = 'langgraph';
const REASON = 'langgraph:interrupt';

/** The interrupt of an `on_interrupt` event, as the adapter writes it in an outcome. */
function interruptOf({ value = null, rawEvent }: JsonObject, index: number): JsonObject {
  const { id = `interrupt-${index}`, response_schema = null, ...original } = objectOf(rawEvent);
  const raw = original.value ?? (typeof value === 'string' ? jsonOrText(value) : value);
  const said = objectOf(raw);
  return {
    id,
    reason: textOf(said.reason) ?? REASON,
    toolCallId: said.toolCallId ?? said.tool_call_id ?? null,
    responseSchema: said.responseSchema ?? said.response_schema ?? null,
    expiresAt: said.expiresAt ?? said.expires_at ?? null,
    metadata: { [NAME]: { raw, responseSchema: response_schema } },
  };
}

const detailsOf = ({ metadata }: JsonObject): Json | undefined => objectOf(metadata)[NAME];

const isLangGraph = (interrupt: JsonObject): boolean => !!detailsOf(interrupt) || interrupt.reason === REASON;

/** An outcome's interrupt, with the value that was announced for it. One that has no value at all stands for its own. */
function withValue(interrupt: JsonObject, announced: JsonObject | undefined): JsonObject {
  if (announced?.id === interrupt.id) return announced!;
  if (objectOf(detailsOf(interrupt)).raw !== undefined) return interrupt;
  if (announced) return { ...interrupt, metadata: announced.metadata! };
  const { reason: _reason, ...rest } = interrupt;
  const raw = { ...(rest.message && { message: rest.message }), ...unplacedDetails(rest) };
  return { ...interrupt, metadata: { [NAME]: { raw } } };
}

/** Tells an interrupt's question from a later one under the same id. */
const questionMark = (interrupt: JsonObject): string =>
  fingerprint(stringify(objectOf(detailsOf(interrupt)).raw ?? null));

/** While one of several parallel tasks still waits, the adapter repeats the interrupts of those that have finished. */
function withoutAnswered(interrupts: JsonObject[], answered: readonly PendingInterrupt[]): JsonObject[] {
  const open = interrupts.filter(
    (each) => !answered.some(({ id, data }) => id === each.id && objectOf(data).mark === questionMark(each)),
  );
  return open.length > 0 ? open : interrupts;
}

/** By default the adapter tells of a pause only in `on_interrupt` events. They also say more than its outcome does. */
function translator({ calls, results, answered }: RunContext): Translator {
  const announced: JsonObject[] = [];
  return {
    *translate(event): Generator<JsonObject, void, void> {
      if (event.type === 'CUSTOM' && event.name === 'on_interrupt') {
        return void announced.push(interruptOf(event, announced.length));
      }
      const stated = objectsOf(objectOf(event.outcome).interrupts);
      if (event.type !== 'RUN_FINISHED' || !stated.every(isLangGraph)) return yield event;
      // Events with no id of their own come in the order of the outcome.
      const inOrder = announced.length === stated.length ? announced : [];
      const fuller = (interrupt: JsonObject, index: number): JsonObject =>
        withValue(interrupt, announced.find(({ id }) => id === interrupt.id) ?? inOrder[index]);
      const all = stated.length > 0 ? stated.map(fuller) : announced;
      if (all.length === 0) return yield event;

      const isAmbiguous = all.length > 1 && !all.every(({ id }) => INTERRUPT_ID.test(asText(id)));
      if (isAmbiguous) yield { type: 'CUSTOM', name: 'notice', value: { ...localized('pausesUnnamed') } };
      const openCallIds = [...calls.keys()].filter((id) => !results.has(id));
      const interrupts = withoutAnswered(all, answered).map((interrupt) => ({
        ...interrupt,
        isAmbiguous,
        openCallIds,
      }));
      yield { ...event, outcome: { type: 'interrupt', interrupts } };
    },
  };
}

/** A hand-written `interrupt()`. It is answered freely, unless its value has a response schema. */
function handWritten(raw: Json, { pending, tool }: AskedCall): AskedCall {
  const { responseSchema, response_schema, ...rest } = objectOf(raw);
  const hasSchema = !pending.takesAnswers && !!(responseSchema ?? response_schema);
  const { hint, config = {} } = freeFormCall(pending.id, hasSchema ? rest : raw);
  if (hasSchema) return { pending, tool: withDetails({ ...tool, hint }, config) };
  const { id, callId } = pending;
  const shown = { id: callId, name: tool.name, hint, config: callId === id ? undefined : tool.config, editable: false };
  return { pending: { id, callId, answer: 'free' }, tool: withDetails(shown, config) };
}

/** LangGraph, through its AG-UI adapters. */
export const langGraph: Dialect = {
  translator,

  questionsOf(interrupt, standard, calls) {
    const details = detailsOf(interrupt);
    if (!isObject(details)) return undefined;
    const { raw: value = null, responseSchema } = details;
    const raw = typeof value === 'string' && isObject(jsonOrText(value)) ? jsonOrText(value) : value;
    const { id } = standard.pending;
    const holds = listOf(interrupt.openCallIds).map(asText);
    const openCalls = holds.flatMap((callId) => calls.get(callId) ?? []).map(wholeCall);
    const review = readReview({ id, value: raw, responseSchema }, openCalls);
    const questions = review?.pending.calls.map(({ callId, allowed }, index): AskedCall => {
      const takesReason = canDecline(allowed);
      const pending = { id, callId, answer: 'langchain-review', inBatch: true, takesReason };
      return { pending, tool: review.tools[index] as unknown as Fields };
    }) ?? [handWritten(raw, standard)];

    // The interrupts of one node share an id, and the adapter turns `cancelled` into a truthy object.
    const data = { mark: questionMark(interrupt), review: review?.pending ?? null };
    const limits: Partial<PendingInterrupt> = { dialect: NAME, once: true, noCancel: true, holds, data };
    return questions.map(({ pending, tool }) => ({
      pending: { ...pending, ...limits },
      tool: interrupt.isAmbiguous ? { ...tool, blocked: true } : tool,
    }));
  },

  answerFormats: {
    'langchain-review'({ data }, _reply, batch) {
      const decisions = batch.flatMap(([, { decision }]) => decision ?? []);
      return answerReview(objectOf(data).review as PendingReview, decisions) ?? UNANSWERED;
    },
  },

  // The adapter drops the ids of `resume`, so a request that the network repeats would approve the next call. It also
  // wraps several entries in one truthy object. LangGraph's own form has neither fault.
  writeResume(answers) {
    const [first] = answers[0] ?? [];
    if (first?.dialect !== NAME || (answers.length === 1 && !INTERRUPT_ID.test(first.id))) return undefined;
    const given = answers.filter(([, payload]) => payload !== UNANSWERED);
    if (given.length === 0 || !given.every(([{ id }]) => INTERRUPT_ID.test(id))) return UNANSWERED;
    const resume = Object.fromEntries(given.map(([{ id }, payload]) => [id, payload as Json]));
    // Unless it is strict, LangGraph.js takes a repeated answer for that of the node's next question.
    return { command: { resume }, strictResume: true };
  },

  readResult(event, known) {
    const { content } = event;
    const isEdited = typeof content === 'string' && content.includes(' Executed instead: ');
    return isEdited ? standardResult({ ...event, content: resultOf(content) }, known) : undefined;
  },
};
