import type { Verdict } from '../../model/request/decision.js';
import { stringify } from '../../model/json/json.js';
import type { Turn } from '../../model/transport.js';
import { asText } from '../wire.js';
import { payloadFor, type PendingInterrupt, type Pause } from './interrupts.js';
import type { AgUiMessage } from './messages.js';
import type { Thread } from './thread.js';

/** What a run adds to the thread's history. */
export interface RunInput {
  question?: AgUiMessage;
  parentRunId?: string;
  resume?: object[];
  /** The approved gates that have no tool call, and so will get no result. */
  actions?: PendingInterrupt[];
}

/** Adds the page tools' results to the history, but for those that answer an interrupt. */
export function addPageResults(thread: Thread, turn: Turn, gates: PendingInterrupt[] = []): void {
  const gated = new Set(gates.map(({ callId }) => callId));
  for (const { callId, output, isError } of turn.pageResults ?? []) {
    if (!gated.has(callId)) thread.addResult(callId, asText(output), isError ? asText(output) : undefined);
  }
}

/** Answers every open gate of a pause, and notes in the thread what was decided. */
export function answerPause(thread: Thread, turn: Turn, pause: Pause, verdict?: Verdict): RunInput {
  thread.decide(verdict?.decisions ?? []);
  const { decisions } = thread;
  const pageResults = new Map(turn.pageResults?.map((result) => [result.callId, result]));
  // A call that has its result is approved again only where the server knows a repeat.
  const gates = pause.gates.filter(({ callId, blocked }) => pause.safeResend || blocked || !thread.results.has(callId));
  // This package's server spares the model a turn when the next message is already on its way.
  const isUnanswered = verdict?.cause === 'expired' || (verdict?.cause === 'superseded' && pause.safeResend);
  const edits = new Map(Object.entries(thread.edits));

  const resume = gates.map((gate) => {
    const decision = decisions.get(gate.callId);
    const result = pageResults.get(gate.callId);
    let payload = isUnanswered ? undefined : payloadFor(gate, decision);
    if (gate.answer === 'page') payload = result?.isError ? { error: result.output } : result?.output;
    else thread.declined[decision?.approved ? 'delete' : 'add'](gate.callId);
    if (decision?.approved && decision.edited)
      edits.set(gate.callId, stringify(decision.maskedConfig ?? decision.config));
    else edits.delete(gate.callId);
    return { interruptId: gate.id, status: payload === undefined ? 'cancelled' : 'resolved', payload };
  });
  thread.edits = Object.fromEntries(edits);
  addPageResults(thread, turn, gates);
  const actions = gates.filter(({ id, callId }) => id === callId && decisions.get(callId)?.approved);
  return { parentRunId: pause.id, resume, actions: actions.filter(({ callId }) => !thread.calls.has(callId)) };
}
