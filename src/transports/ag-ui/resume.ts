import type { ResumeEntry } from '@ag-ui/core';
import type { Verdict } from '../../model/request/decision.js';
import { stringify } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { asText } from '../wire.js';
import { ANSWER_FORMATS } from './dialects/index.js';
import type { AgUiMessage } from './messages.js';
import { waitsForPage, type Pause, type PendingInterrupt } from './pause.js';
import type { Thread } from './thread.js';

/** What a run adds to the thread's history. */
export interface RunInput {
  question?: AgUiMessage;
  parentRunId?: string;
  resume?: ResumeEntry[];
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

/** Answers every open interrupt of a pause, and notes in the thread what was decided. */
export function answerPause(thread: Thread, turn: Turn, pause: Pause, verdict?: Verdict): RunInput {
  const decisions = new Map(verdict?.decisions.map((decision) => [decision.id, decision]));
  thread.decisions = decisions;
  const pageResults = new Map(turn.pageResults?.map((result) => [result.callId, result]));
  // A call that has its result is approved again only where the server knows a repeat.
  const interrupts = pause.gates.filter(
    ({ callId, blocked }) => pause.safeResend || blocked || !thread.results.has(callId),
  );
  // This package's server spares the model a turn when the next message is already on its way.
  const isUnanswered = verdict?.cause === 'expired' || (verdict?.cause === 'superseded' && pause.safeResend);
  const edits = new Map(Object.entries(thread.edits));

  const resume = interrupts.map((interrupt): ResumeEntry => {
    const decision = decisions.get(interrupt.callId);
    const reply = { decision, pageResult: pageResults.get(interrupt.callId) };
    const payload =
      isUnanswered && !waitsForPage(interrupt) ? undefined : ANSWER_FORMATS.get(interrupt.answer)!(interrupt, reply);
    if (!waitsForPage(interrupt)) thread.declined[decision?.approved ? 'delete' : 'add'](interrupt.callId);
    if (decision?.approved && decision.edited)
      edits.set(interrupt.callId, stringify(decision.maskedConfig ?? decision.config));
    else edits.delete(interrupt.callId);
    return { interruptId: interrupt.id, status: payload === undefined ? 'cancelled' : 'resolved', payload };
  });
  thread.edits = Object.fromEntries(edits);
  addPageResults(thread, turn, interrupts);
  const actions = interrupts.filter(({ id, callId }) => id === callId && decisions.get(callId)?.approved);
  return { parentRunId: pause.id, resume, actions: actions.filter(({ callId }) => !thread.calls.has(callId)) };
}
