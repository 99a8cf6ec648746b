// How a call comes to await a second approver, and how the person who asked takes it back.
import { stringify } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import { isAwaiting } from '../../model/request/status.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../shared/strings.js';
import { faultInTerms } from '../tools/approval-terms.js';
import type { Cleared } from '../tools/checks.js';
import { guarded } from '../tools/guarded.js';
import type { Approval, CallInfo, Question } from '../tools/tool.js';
import type { ApprovalRecord, CallRecord, Ledger, Scope } from './ledger.js';
import { enforceDeadline, updateCallIf, wasClaimed, type Change, type Patch } from './records.js';
import { requestFor } from './request.js';
import { expiry, type Batch, type TurnContext } from './turn-context.js';

export const THREE_DAYS = 3 * 24 * 3_600_000;

/**
 * Who else must approve a call, if anyone. It denies, by throwing a {@link UserFacingError}, where the rule throws or
 * names nobody, and where no approver can be asked.
 */
export async function approvalFor(
  run: TurnContext,
  batch: Batch,
  { tool, input }: Cleared,
  call: CallInfo,
): Promise<Approval | undefined> {
  const { approval: rule, name } = tool;
  if (!rule) return undefined;
  const judge = async (): Promise<Approval | undefined> => {
    const terms = typeof rule === 'function' ? await rule(input, call) : rule;
    if (terms === undefined || terms === null || terms === false) return undefined;
    const fault = faultInTerms(terms);
    if (fault) throw new TypeError(`Tool "${name}": ${fault}`);
    return terms;
  };
  const terms = await guarded(run, `The approval rule of ${name}`, judge, localized('runDenied'));
  if (terms && !run.hasApprovers) throw new UserFacingError(localized('runNoApprovers'));
  // The steps after it would have to wait for days, on a context that goes stale.
  if (terms && batch.guard) throw new UserFacingError(localized('runApprovalInPlan'));
  return terms;
}

/** Each of the handler's questions and the person's answer, in signs that need no translation. */
function answersOf({ answers = [], question, confirmation }: CallRecord): string {
  const given = answers.map(({ question: { hint }, payload }): Question => ({ hint, payload }));
  if (confirmation) given.push({ hint: question?.yesOnly ? undefined : question?.hint, payload: confirmation.payload });
  const lineOf = ({ hint = '', payload = {} }: Question): string =>
    `${hint} → ${Object.keys(payload).length ? stringify(payload) : '✓'}`.trim();
  return given.map(lineOf).join('\n');
}

/** What makes a confirmed call await approval. `final` has the arguments that would run, and the card made from them. */
export function awaitApproval(run: TurnContext, batch: Batch, final: CallRecord, terms: Approval): Patch {
  // Only this process knows a typed secret, and no approver could see what they approve.
  if (final.typedIn || final.answers?.some(({ typedIn }) => typedIn)) {
    throw new UserFacingError(localized('runApprovalSecret'));
  }
  // Its wait, and every way that it can end, would say that the call has not run.
  if (final.wentOn) throw new UserFacingError(localized('runWentOn'));
  const [shown] = requestFor(run, batch, [{ ...final, status: 'pending', question: undefined }])!.tools;
  const hint = (wasClaimed(final) || final.follows) && answersOf(final);
  const card: unknown = toJson({ ...shown, ...(hint && { hint }), config: undefined, editable: false }, 'card');
  const approval: ApprovalRecord = {
    by: [...new Set([terms.by].flat())],
    since: new Date().toISOString(),
    asker: { ...(run.userName && { name: run.userName }), roles: [...(run.roles ?? [])] },
    card: card as ApprovalRecord['card'],
  };
  return { status: 'awaiting', approval, deadline: expiry({ expiresIn: terms.expiresIn ?? THREE_DAYS }, batch) };
}

/** What the person who asked makes of an awaiting call by taking it back. */
export const withdrawal = ({ approval }: CallRecord): Patch => ({
  status: 'declined',
  approval: { ...approval!, withdrawn: true },
});

/** Ends the wait that `record` is in, unless something else, or its deadline, came first. */
export async function endWait(ledger: Ledger, record: CallRecord, patch: Patch): Promise<Change> {
  const isSameWait = (current: CallRecord): boolean => isAwaiting(current) && current.round === record.round;
  return updateCallIf(ledger, await enforceDeadline(ledger, record), isSameWait, patch);
}

/** Takes back every call of a conversation that awaits approval. */
export async function withdrawAll(ledger: Ledger, scope: Scope): Promise<void> {
  for (const record of (await ledger.listCalls(scope)).filter(isAwaiting)) {
    await endWait(ledger, record, withdrawal(record));
  }
}
