import type { CancelCause, Decision } from '../model/decision.js';
import { equal, stringify, type JsonObject } from '../model/json.js';
import { noteOf, Problem } from '../model/problem.js';
import { toJson } from '../model/to-json.js';
import { blockedNote, checkEdits, gateFor, permissionFor, toolNamed } from './checks.js';
import { execute, type Job } from './execute.js';
import { invoke, type Cleared } from './invoke.js';
import type { CallRecord } from './ledger.js';
import { parseInput } from './parse-input.js';
import { recordsOf } from './propose.js';
import { change, enforceDeadline, isActive, isWaiting, wasClaimed, type Patch } from './records.js';
import { requestIdOf } from './request.js';
import { display, errorBlock } from './results.js';
import { callInfo, type Batch, type Run } from './run.js';
import { note } from './words.js';

/** The person's answer for one call. */
export type Answer = Pick<Decision, 'id' | 'approved' | 'config' | 'payload' | 'reason'>;

/** The person's answer to a request. A `Verdict` is one. */
export interface Ruling {
  requestId: string;
  decisions: readonly Answer[];
  cause?: CancelCause;
  /** Refuses a ruling that leaves a call out, where otherwise that call is declined. */
  mustBeWhole?: boolean;
}

interface Step {
  patch: Patch;
  cleared?: Cleared;
}

const copy = (value: JsonObject, field: string): JsonObject => toJson(value, field) as JsonObject;

/** Makes every check again, on what will really run. */
async function approval(run: Run, batch: Batch, record: CallRecord, answer: Answer): Promise<Step> {
  if (record.status === 'blocked') throw new Problem(blockedNote(record.ui));
  const tool = toolNamed(run, record.name);
  const args = copy(answer.config ?? record.args, 'arguments');
  const asked = record.question?.payload;
  const payload = asked && copy(answer.payload ?? asked, 'payload');
  checkEdits(tool, record, args, payload);

  const input = await parseInput(tool, args);
  const info = callInfo(run, batch, record.id);
  if ((await permissionFor(run, tool, input, info)) === 'deny') throw new Problem(note('runDenied'));
  const gate = await gateFor(tool, input, info, true);
  if (gate.blocked) throw new Problem(blockedNote(gate.ui));

  const confirmation = record.question && { confirmed: true, ...(payload && { payload }) };
  return { patch: { status: 'queued', args, confirmation }, cleared: { tool, input } };
}

async function rejection(run: Run, record: CallRecord, reason?: string, cause?: CancelCause): Promise<Step> {
  if (cause === 'expired') return { patch: { status: 'expired' } };
  const tool = run.tools.get(record.name);
  const input = tool && (await parseInput(tool, record.args).catch(() => undefined));
  const cleared = tool && input !== undefined ? { tool, input } : undefined;
  const details = [
    record.status === 'blocked' && blockedNote(record.ui).message,
    reason && `The person's reason: ${reason}`,
  ];
  const patch: Patch = {
    status: 'declined',
    reason,
    display: display(run, () => cleared?.tool.render?.declined?.(reason, input)),
    result: errorBlock(record.id, 'declined', details.filter(Boolean).join(' ')),
    confirmation: record.question && { confirmed: false, ...(reason && { reason }) },
  };
  return { patch, cleared };
}

/** Tells a handler that the answer to its question is no. The call stays declined, whatever the handler does. */
async function tellDeclined(run: Run, batch: Batch, record: CallRecord, cleared: Cleared): Promise<CallRecord> {
  if ((await permissionFor(run, cleared.tool, cleared.input, callInfo(run, batch, record.id))) === 'deny')
    return record;
  const { output, result } = await invoke({ ...run, signal: AbortSignal.abort(), emit() {} }, batch, record, cleared);
  if (output === undefined || !result) return record;
  const content = `${record.result!.content as string} The tool answered: ${stringify(output)}`;
  return (await change(run.ledger, record, () => true, { output, result: { ...record.result!, content } })).record;
}

/** A second approval with other values must not pass for the one that ran. */
function remarkOn(record: CallRecord, answer: Answer | undefined): string | undefined {
  if (!answer?.approved || !wasClaimed(record)) return undefined;
  const payload = record.confirmation?.payload;
  const [sent, stored] = payload ? [answer.payload ?? record.question?.payload, payload] : [answer.config, record.args];
  return equal(sent ?? (record.question ? stored : record.proposed), stored)
    ? undefined
    : note('runDecidedOtherwise', { values: stringify(stored) }).message;
}

/**
 * Applies a ruling to a batch. Each call is claimed atomically, so a ruling that comes again gets the stored outcomes.
 * Where any approval fails a check, it throws a refusal and every call stays open.
 */
export async function decide(run: Run, batch: Batch, ruling: Ruling): Promise<CallRecord[]> {
  const { ledger } = run;
  const answers = new Map(ruling.decisions.map((answer) => [answer.id, answer]));
  const isAsked = (record: CallRecord): boolean => requestIdOf(batch, record) === ruling.requestId;
  const isOpen = (record: CallRecord): boolean => isWaiting(record) && isAsked(record);
  const records = await Promise.all((await recordsOf(run, batch)).map((record) => enforceDeadline(ledger, record)));

  const steps = new Map<string, Step>();
  try {
    for (const record of records.filter(isOpen)) {
      const answer = answers.get(record.id);
      if (!answer && ruling.mustBeWhole) throw new Problem(note('runUnanswered', { id: record.id }));
      const step =
        answer?.approved === true && !ruling.cause
          ? approval(run, batch, record, answer)
          : rejection(run, record, answer?.reason, ruling.cause);
      steps.set(record.id, await step);
    }
  } catch (error) {
    throw new Problem(noteOf(error), { refused: true });
  }

  const jobs = records.map(async (current): Promise<Job> => {
    const step = steps.get(current.id);
    const isApproval = step?.patch.status === 'queued';
    const patch = { ...step?.patch, ...(isApproval && { deadline: Date.now() + run.lease }) };
    const { record, won } = step ? await change(ledger, current, isOpen, patch) : { record: current, won: false };
    if (!won) return { record, remark: remarkOn(record, answers.get(record.id)) };
    if (isApproval) return { record, claim: step.cleared };
    return {
      record: record.confirmation && step?.cleared ? await tellDeclined(run, batch, record, step.cleared) : record,
    };
  });
  const isNews = ({ record }: Job): boolean => isAsked(record) || answers.has(record.id) || isActive(record);
  return execute(
    run,
    batch,
    (await Promise.all(jobs)).map((job) => ({ ...job, quiet: !isNews(job) })),
  );
}

/** Declines whatever still waits in a batch, because the conversation moves on, and waits for whatever still runs. */
export async function supersede(run: Run, batch: Batch): Promise<CallRecord[]> {
  const jobs = (await recordsOf(run, batch)).map(async (stored): Promise<Job> => {
    const current = await enforceDeadline(run.ledger, stored);
    // The end of a claimed call is told again, since a client that pressed Stop never heard it.
    const quiet = !isWaiting(stored) && !wasClaimed(stored);
    if (!isWaiting(current)) return { record: current, quiet };
    // The page may have run its own tool without saying so.
    const patch = current.inPage ? { status: 'unknown' as const } : (await rejection(run, current)).patch;
    return { record: (await change(run.ledger, current, isWaiting, patch)).record, quiet: current.inPage };
  });
  return execute(run, batch, await Promise.all(jobs));
}
