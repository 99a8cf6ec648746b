import type { ResumeEntry } from '@ag-ui/core';
import type { Verdict } from '../../model/request/decision.js';
import { stringify, type JsonObject } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { asText } from '../wire.js';
import { UNANSWERED, type ResumePayload, type InterruptReply } from './dialects/dialect.js';
import { answerFormat, fromDialects } from './dialects/index.js';
import type { AgUiMessage } from './messages.js';
import { waitsForPage, type Pause, type PendingInterrupt } from './pause.js';
import type { Thread } from './thread.js';

/** What a run adds to the thread's history. */
export interface RunInput {
  question?: AgUiMessage;
  parentRunId?: string;
  resume?: ResumeEntry[];
  /** The answers that go as tool messages, by the id of the call that each answers. */
  toolAnswers?: Map<string, string>;
  /** The interrupts that the run answers. */
  answered?: PendingInterrupt[];
  /** The ids of those that get no answer, where the server takes the others' all the same. */
  unanswered?: string[];
  forwardedProps?: JsonObject;
  /** The approved interrupts that have no tool call, and so will get no result. */
  actions?: PendingInterrupt[];
}

/** Adds the page tools' results to the history, but for those that answer an interrupt. */
export function addPageResults(thread: Thread, turn: Turn, interrupts: PendingInterrupt[] = []): void {
  const interrupted = new Set(interrupts.map(({ callId }) => callId));
  for (const { callId, output, isError } of turn.pageResults ?? []) {
    if (!interrupted.has(callId)) thread.addResult(callId, asText(output), isError ? asText(output) : undefined);
  }
}

type ReplyTo = (interrupt: PendingInterrupt) => InterruptReply;

/** The answer to the interrupt that asks about these calls. */
function answerTo(batch: PendingInterrupt[], replyTo: ReplyTo): ResumePayload {
  const replies = batch.map((each): [PendingInterrupt, InterruptReply] => [each, replyTo(each)]);
  const [interrupt, reply] = replies[0]!;
  const { answer: stated, approved, edited } = reply.decision ?? {};
  if (interrupt.takesAnswers && stated !== undefined && !(approved && edited)) return stated;
  const format = answerFormat(interrupt.answer);
  const answer = format ? format(interrupt, reply, replies) : UNANSWERED;
  return answer === undefined && (interrupt.noCancel || interrupt.byMessage) ? UNANSWERED : answer;
}

/** The run that answers these interrupts, or nothing if the pause must be left unanswered. */
export function writeAnswers(pause: Pause, answered: PendingInterrupt[], replyTo: ReplyTo): RunInput | undefined {
  if (pause.sent && answered.some(({ once }) => once)) return undefined;
  const answers = answered.flatMap((interrupt): [PendingInterrupt, ResumePayload][] => {
    const batch = interrupt.inBatch ? answered.filter(({ id }) => id === interrupt.id) : [interrupt];
    return batch[0] === interrupt ? [[interrupt, answerTo(batch, replyTo)]] : [];
  });
  const unanswered = answers.filter(([, answer]) => answer === UNANSWERED).map(([{ id }]) => id);
  const forwardedProps = fromDialects((dialect) => dialect.writeResume?.(answers));
  if (forwardedProps === UNANSWERED) return undefined;
  if (forwardedProps)
    return { answered: answered.filter(({ id }) => !unanswered.includes(id)), unanswered, forwardedProps };
  if (unanswered.length > 0) return undefined;

  const resume: ResumeEntry[] = [];
  const toolAnswers = new Map<string, string>();
  for (const [{ id, byMessage }, payload] of answers) {
    if (byMessage) toolAnswers.set(id, asText(payload));
    else resume.push({ interruptId: id, status: payload === undefined ? 'cancelled' : 'resolved', payload });
  }
  return { answered, toolAnswers, ...(resume.length > 0 && { parentRunId: pause.id, resume }) };
}

/** Answers every open interrupt of a pause, as {@link writeAnswers} does, and notes in the thread what was decided. */
export function answerPause(thread: Thread, turn: Turn, pause: Pause, verdict?: Verdict): RunInput | undefined {
  const decisions = new Map(verdict?.decisions.map((decision) => [decision.id, decision]));
  thread.decisions = decisions;
  const pageResults = new Map(turn.pageResults?.map((result) => [result.callId, result]));
  // A call that has its result is approved again only where the server knows a repeat.
  const interrupts = pause.gates.filter(
    ({ callId, blocked }) => pause.safeResend || blocked || !thread.results.has(callId),
  );
  // This package's server spares the model a turn when the next message is already on its way.
  const isWithdrawn = verdict?.cause === 'expired' || (verdict?.cause === 'superseded' && pause.safeResend);
  const edits = new Map(Object.entries(thread.edits));
  for (const interrupt of interrupts) {
    const { callId } = interrupt;
    const decision = decisions.get(callId);
    if (!waitsForPage(interrupt)) thread.declined[decision?.approved ? 'delete' : 'add'](callId);
    if (decision?.approved && decision.edited && !decision.payload)
      edits.set(callId, stringify(decision.maskedConfig ?? decision.config));
    else edits.delete(callId);
  }
  thread.edits = Object.fromEntries(edits);
  addPageResults(thread, turn, interrupts);

  const input = writeAnswers(pause, interrupts, ({ callId }) => ({
    decision: decisions.get(callId),
    pageResult: pageResults.get(callId),
    isWithdrawn,
  }));
  const actions = interrupts.filter(
    ({ id, callId, hasNoCall }) => (hasNoCall ?? id === callId) && decisions.get(callId)?.approved,
  );
  return input && { ...input, actions: actions.filter(({ callId }) => !thread.calls.has(callId)) };
}
