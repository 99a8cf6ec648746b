import { equal, stringify } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { CancelCause } from '../../model/request/decision.js';
import { maskSecrets } from '../../model/request/secrets.js';
import { isActive, isAwaiting, isWaiting } from '../../model/request/status.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../shared/strings.js';
import { blockedNote, permissionFor, type Cleared } from '../tools/checks.js';
import { parseInput } from '../tools/parse-input.js';
import { scrub, strayMask, unmask } from '../tools/typed-secrets.js';
import { approval, type CallDecision, type Step } from './approval.js';
import { endWait, withdrawal } from './awaiting.js';
import { execute, GRACE } from './execute.js';
import type { Job } from './job.js';
import { keepGrants } from './grants.js';
import { invoke } from './invoke.js';
import type { CallRecord } from './ledger.js';
import { recordsOf } from './propose.js';
import { updateCallIf, enforceDeadline, enforceDeadlines, wasApproved, wasClaimed, type Patch } from './records.js';
import { requestIdOf } from './request.js';
import { display, errorBlock } from './results.js';
import { callInfo, forCall, type Batch, type TurnContext } from './turn-context.js';

/** The person's answer to a request. A `Verdict` is one. */
export interface BatchDecision {
  requestId: string;
  decisions: readonly CallDecision[];
  cause?: CancelCause;
  /** Refuses a decision that leaves a call out, where otherwise that call is declined. */
  mustBeWhole?: boolean;
}

/** A waiting call as its hooks and its handler would get it, where that can still be made. */
async function clearedOf(run: TurnContext, record: CallRecord): Promise<Cleared | undefined> {
  const tool = run.tools.get(record.name);
  const secrets = run.secrets.of(record);
  const args = unmask(record.args, secrets[record.typedIn!]);
  if (!tool || strayMask(args)) return undefined;
  return parseInput(run, tool, args).then(
    (input) => ({ tool, input, secrets }),
    () => undefined,
  );
}

/** Only a handler that asked with `requestConfirmation`, or whose work stays open, is called after a no. */
const hearsNo = ({ question }: CallRecord): boolean =>
  !!question && (!question.yesOnly || !!question.held) && !question.retype && !question.endsAtNo;

async function rejection(run: TurnContext, record: CallRecord, reason?: string, cause?: CancelCause): Promise<Step> {
  if (cause === 'expired') return { patch: { status: 'expired' } };
  const cleared = await clearedOf(run, record);
  const shown = display(run, () => cleared?.tool.render?.declined?.(reason, cleared.input));
  const details = [
    record.status === 'blocked' && blockedNote(record.ui).message,
    reason && `The person's reason: ${reason}`,
  ];
  const patch: Patch = {
    status: 'declined',
    reason,
    display: scrub(shown, cleared?.secrets),
    result: errorBlock(record.id, 'declined', details.filter(Boolean).join(' ')),
    ...(hearsNo(record) && { confirmation: { confirmed: false, ...(reason && { reason }) } }),
  };
  return { patch, cleared };
}

/** Tells a handler that the answer to its question is no. The call stays declined, whatever the handler does. */
async function tellDeclined(run: TurnContext, batch: Batch, record: CallRecord, cleared: Cleared): Promise<CallRecord> {
  const permitted = await permissionFor(run, cleared, callInfo(run, batch, record.id)).catch(() => false);
  if (!permitted) return record;
  const unheard = { ...run, signal: AbortSignal.abort(), emit() {} };
  const { output, result, display: shown } = (await invoke(unheard, batch, record, cleared)).patch;
  if (output === undefined || !result) return record;
  // Work that stayed open has gone on without the answer, so both hear what became of it.
  const { held: stayedOpen } = record.question!;
  const content = stayedOpen
    ? `The person declined the tool's question. The tool answered: ${result.content as string}`
    : `${record.result!.content as string} The tool answered: ${stringify(output)}`;
  const patch = {
    output,
    result: { ...record.result!, content },
    ...(stayedOpen && { display: { ...shown, prose: true } }),
  };
  return (await updateCallIf(run.ledger, record, () => true, patch)).record;
}

/** Whether an answer says yes to a call that was declined, or no to one that was approved. */
function isOpposite(record: CallRecord, answer: CallDecision | undefined): boolean {
  return answer?.approved ? record.status === 'declined' && !record.approval : !!answer && wasApproved(record);
}

/** A second approval with other values must not pass for the one that ran. */
function remarkOn(
  run: TurnContext,
  record: CallRecord,
  answer: CallDecision | undefined,
  isLatest: boolean,
): LocalizedText | undefined {
  if (!answer?.approved || !(wasClaimed(record) || record.approval)) return undefined;
  const { question, answers, confirmation, args, proposed } = record;
  const asked = isLatest && question?.payload;
  const stored = asked ? (question.yesOnly ? answers?.at(-1) : confirmation)?.payload : args;
  const config = answer.maskedConfig ?? answer.config ?? (question ? args : proposed);
  const sent = asked
    ? maskSecrets(answer.payload ?? asked, question.schema, asked)
    : maskSecrets(config, run.tools.get(record.name)?.parameters, proposed);
  return !stored || equal(sent, stored) ? undefined : localized('runDecidedOtherwise', { values: stringify(stored) });
}

/**
 * Applies a decision to a batch. Each call is claimed atomically, so a decision that comes again gets the stored outcomes.
 * Where any approval fails a check, it throws a refusal and every call stays open.
 */
export async function decide(run: TurnContext, batch: Batch, decision: BatchDecision): Promise<CallRecord[]> {
  const { ledger } = run;
  const answers = new Map(decision.decisions.map((answer) => [answer.id, answer]));
  const isAsked = (record: CallRecord): boolean => requestIdOf(batch, record) === decision.requestId;
  const isOpen = (record: CallRecord): boolean => isWaiting(record) && isAsked(record);
  const records = await enforceDeadlines(ledger, await recordsOf(run, batch));

  const steps = new Map<string, Step>();
  try {
    for (const record of records.filter(isOpen)) {
      const answer = answers.get(record.id);
      if (!answer && decision.mustBeWhole) throw new UserFacingError(localized('runUnanswered', { id: record.id }));
      const step =
        answer?.approved === true && !decision.cause
          ? approval(forCall(run, record.id), batch, record, answer)
          : rejection(forCall(run, record.id), record, answer?.reason, decision.cause);
      steps.set(record.id, await step);
    }
  } catch (error) {
    throw new UserFacingError(textOfError(error), { refused: true });
  }

  const jobs = records.map(async (current): Promise<Job> => {
    // A no from a card that is still open elsewhere takes the call back. A new message does not.
    if (isAwaiting(current) && answers.get(current.id)?.approved === false && !decision.cause && isAsked(current)) {
      current = (await endWait(ledger, current, withdrawal(current))).record;
    }
    const step = steps.get(current.id);
    const isApproval = step?.patch.status === 'queued';
    const patch = { ...step?.patch, ...(isApproval && { deadline: Date.now() + run.lease }) };
    const { record, won } = step ? await updateCallIf(ledger, current, isOpen, patch) : { record: current, won: false };
    if (!won) {
      const answer = answers.get(record.id);
      const remark = remarkOn(run, record, answer, isAsked(record));
      return { record, remark, overruled: !!remark || (isAsked(record) && isOpposite(record, answer)) };
    }
    run.secrets.keep(record, step?.secrets);
    if (isApproval) return { record, claim: step.cleared };
    const told = hearsNo(record) && step?.cleared;
    return { record: told ? await tellDeclined(forCall(run, record.id), batch, record, told) : record, unasked: true };
  });
  const decided = await Promise.all(jobs);
  const remembered = decided.filter(({ record, claim }) => claim && answers.get(record.id)?.remember === true);
  await keepGrants(
    run,
    remembered.map(({ record }) => record),
  );
  const isNews = ({ record }: Job): boolean => isAsked(record) || answers.has(record.id) || isActive(record);
  return execute(
    run,
    batch,
    decided.map((job) => ({ ...job, quiet: !isNews(job) })),
    decision.cause === 'superseded' ? GRACE : undefined,
  );
}

/** Declines whatever still waits in a batch, because the conversation moves on. What still runs gets a little time. */
export async function supersede(run: TurnContext, batch: Batch): Promise<CallRecord[]> {
  const jobs = (await recordsOf(run, batch)).map(async (stored): Promise<Job> => {
    const current = await enforceDeadline(run.ledger, stored);
    // The end of a claimed call is told again, since a client that pressed Stop never heard it.
    const quiet = !isWaiting(stored) && !wasClaimed(stored) && !stored.approval;
    if (!isWaiting(current)) return { record: current, quiet };
    // The page may have run its own tool without saying so.
    const patch = current.inPage
      ? { status: 'unknown' as const }
      : (await rejection(forCall(run, current.id), current)).patch;
    run.secrets.drop(current);
    return { record: (await updateCallIf(run.ledger, current, isWaiting, patch)).record, quiet: current.inPage };
  });
  return execute(run, batch, await Promise.all(jobs), GRACE);
}
