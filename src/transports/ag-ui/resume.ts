import type { ResumeEntry } from '@ag-ui/core';
import type { Verdict } from '../../model/request/decision.js';
import { stringify } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { asText } from '../wire.js';
import { UNANSWERED, type InterruptReply } from './dialects/dialect.js';
import { answerFormat } from './dialects/index.js';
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

/** The run that answers these interrupts, or nothing if one of them must be left unanswered. */
export function writeAnswers(
  pause: Pause,
  answered: PendingInterrupt[],
  replyTo: (interrupt: PendingInterrupt) => InterruptReply,
): RunInput | undefined {
  const resume: ResumeEntry[] = [];
  const toolAnswers = new Map<string, string>();
  for (const interrupt of answered) {
    const { id, answer, inBatch, byMessage } = interrupt;
    const batch = inBatch ? answered.filter((other) => other.id === id) : [interrupt];
    if (batch[0] !== interrupt) continue;
    const replies = batch.map((each): [PendingInterrupt, InterruptReply] => [each, replyTo(each)]);
    const format = answerFormat(answer);
    const payload = format ? format(interrupt, replyTo(interrupt), replies) : UNANSWERED;
    if (payload === UNANSWERED || (byMessage && payload === undefined)) return undefined;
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
    if (decision?.approved && decision.edited) edits.set(callId, stringify(decision.maskedConfig ?? decision.config));
    else edits.delete(callId);
  }
  thread.edits = Object.fromEntries(edits);
  addPageResults(thread, turn, interrupts);

  const input = writeAnswers(pause, interrupts, ({ callId }) => ({
    decision: decisions.get(callId),
    pageResult: pageResults.get(callId),
    isWithdrawn,
  }));
  const actions = interrupts.filter(({ id, callId }) => id === callId && decisions.get(callId)?.approved);
  return input && { ...input, actions: actions.filter(({ callId }) => !thread.calls.has(callId)) };
}
