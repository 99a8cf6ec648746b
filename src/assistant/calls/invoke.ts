import { copyJson } from '../../model/json/to-json.js';
import { isFinal } from '../../model/request/status.js';
import { abortWith } from '../shared/abortable.js';
import { within } from '../shared/time-limit.js';
import { policyFor, type Cleared } from '../tools/checks.js';
import type { StoredQuestion } from '../tools/stored-question.js';
import type { ResumableCall, RunningCall, Tool } from '../tools/tool.js';
import { scrub } from '../tools/typed-secrets.js';
import { plainEnding, returned, threw, type HandlerEnding } from './ending.js';
import type { CallRecord } from './ledger.js';
import { Questions } from './questions.js';
import {
  ASKED_AFTER_APPROVAL,
  ENDED_UNASKED,
  enforceDeadline,
  LEFT_OPEN_AFTER_APPROVAL,
  UNFINISHED,
  WENT_ON_UNANSWERED,
  type Patch,
} from './records.js';
import { display, grantReport } from './results.js';
import { callInfo, expiry, type Batch, type TurnContext } from './turn-context.js';

const DEFAULT_TIMEOUT = 5 * 60_000;

/** What to record of a handler's run: its end, or its question. */
export interface Invocation {
  patch: Patch;
  /** Where its time ran out, what to record if it ever ends. */
  late?: Promise<Patch | undefined>;
}

/** How a handler's run ended: with the call, or at a question for a card. */
type RunEnding = { patch: Patch } | { question: StoredQuestion; wentOn?: true };

/** Nobody waits for a question by then. A call whose handler went on past its question stays unknown. */
function latePatchOf(ended: RunEnding | undefined): Patch | undefined {
  if (!ended || 'patch' in ended) return ended?.patch;
  return ended.wentOn ? undefined : ENDED_UNASKED;
}

/** Whether an error only says that the signal aborted. Libraries each have their way to say it. */
function isAbort(error: unknown, { aborted, reason }: { aborted: boolean; reason: unknown }): boolean {
  const { name, cause } = Object(error) as Partial<Error>;
  return aborted && (error === reason || cause === reason || name === 'AbortError' || name === 'CanceledError');
}

/** After approval, an answer could change what the approver saw, so this call cannot take one. */
function askedAfterApproval(run: TurnContext, { name, staysOpen }: Tool, question: StoredQuestion): Patch {
  if (!staysOpen) return { ...ASKED_AFTER_APPROVAL, question };
  run.onError(new Error(`${name} asked a question after its approval. Put what it needs in its arguments.`));
  // Work that stays open is told that no answer will come, and is free to go on without one.
  return LEFT_OPEN_AFTER_APPROVAL;
}

/** Calls a handler, and waits for it until its time is up. It never throws. */
export async function invoke(
  run: TurnContext,
  batch: Batch,
  record: CallRecord,
  cleared: Cleared,
): Promise<Invocation> {
  const { tool, input, secrets } = cleared;
  const { timeout = DEFAULT_TIMEOUT } = tool;
  const info = { ...callInfo(run, batch, record.id), ...copyJson(record.ranAs) };
  const controller = new AbortController();
  const { signal } = controller;
  abortWith(controller, run.signal);
  const questions = new Questions(record, cleared, (reason) => controller.abort(reason));
  let state: 'running' | 'ended' | 'overdue' = 'running';

  const progress = (fraction?: number, text?: string): void => {
    if (state !== 'running' || questions.open) return;
    const known = Number.isFinite(fraction) && { progress: Math.min(Math.max(fraction!, 0), 1) };
    const shown = display(run, () => tool.render?.progress?.({ ...known, text }, input), text);
    run.emit({
      type: 'outcome',
      callId: record.id,
      status: 'running',
      ...known,
      ...scrub(shown, secrets),
      ...grantReport(record),
    });
  };

  const call: ResumableCall = {
    ...info,
    signal,
    progress,
    confirmation: copyJson(record.confirmation),
    ask: questions.ask as RunningCall['ask'],
    requestConfirmation: questions.requestConfirmation,
    hasAsked: !!record.question?.held,
    async isOver() {
      const current = await run.ledger.findCall(record, record.id);
      return !current || isFinal(await enforceDeadline(run.ledger, current));
    },
  };

  /** What it did after its `catch` is not known. */
  const wentOn = (question: StoredQuestion, ending: HandlerEnding): RunEnding => {
    const method = question.yesOnly ? 'ask' : 'requestConfirmation';
    run.onError(new Error(`The handler of ${tool.name} caught its own call.${method}() and went on. Ask outside try.`));
    if (question.yesOnly || record.approval) return { patch: WENT_ON_UNANSWERED };
    // Handlers that wrap `requestConfirmation` in a catch-all rely on its card, and on hearing of a no.
    return { question: { ...question, ...(!questions.isReportedBy(ending) && { endsAtNo: true }) }, wentOn: true };
  };

  /** Nothing where being cut off leaves its outcome as unknown as it was. */
  const end = async (): Promise<RunEnding | undefined> => {
    try {
      progress();
      const value = await tool.handler(input, call);
      if (questions.open) return wentOn(questions.open, plainEnding(value));
      return { patch: returned(run, record.id, cleared, value) };
    } catch (error) {
      const question = questions.open;
      if (question) return questions.wasEndedBy(error) ? { question } : wentOn(question, { error });
      if (!isAbort(error, signal)) return { patch: threw(run, record.id, cleared, error) };
      return state === 'overdue' ? undefined : { patch: { status: 'stopped' } };
    }
  };

  const ending = end();
  const inTime = await within(timeout, ending);
  state = inTime ? 'ended' : 'overdue';
  if (!inTime) {
    const reason = new DOMException(`The handler of ${tool.name} took more than ${timeout} ms.`, 'TimeoutError');
    run.onError(reason);
    controller.abort(reason);
    return { patch: UNFINISHED, late: ending.then(latePatchOf) };
  }
  const ended = inTime.value!;
  if ('patch' in ended) return ended;

  const { question } = ended;
  if (record.approval) return { patch: askedAfterApproval(run, tool, question) };
  const { blocked, ui } = await policyFor(run, cleared, info, true);
  const patch: Patch = {
    status: blocked ? 'blocked' : 'pending',
    round: (record.round ?? 0) + 1,
    deadline: expiry(run),
    ui,
    ...ended,
    // A handler may ask in both ways, and needs its earlier answer to come as far again.
    ...(!question.yesOnly && { confirmation: undefined }),
  };
  return { patch };
}
