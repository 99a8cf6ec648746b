// An answer could change what an approver approved. So a handler that asks after its approval ends there, and a new call
// takes its place: that one puts the question to the person, and then goes to an approver with the answer in view.
import { randomId } from '../../model/id.js';
import type { ProposedCall } from '../../model/messages.js';
import { THREE_DAYS } from './awaiting.js';
import type { CallRecord } from './ledger.js';
import { ASKED_AFTER_APPROVAL, create, newRecord } from './records.js';
import { expiry, type Batch, type TurnContext } from './turn-context.js';

export const needsFollowUp = ({ display }: CallRecord): boolean =>
  display?.notes?.[0]?.code === ASKED_AFTER_APPROVAL.display!.notes![0]!.code;

/** The same call again, in the context that it was made in. */
export function followUpOf({ name, args }: CallRecord, { context }: Batch): ProposedCall {
  const id = `call_${randomId().replaceAll('-', '')}`;
  return { id, name, args, followsUp: { ...(context !== undefined && { context }) } };
}

/** Records a follow-up as waiting at the question that `stopped` ended with. Confirming it makes every check again. */
export async function recordFollowUp(run: TurnContext, call: ProposedCall, stopped: CallRecord): Promise<void> {
  const { id, question, answers, confirmation, approval, ranAs = { id } } = stopped;
  const record = newRecord(run.scope, call, {
    status: 'pending',
    round: 1,
    // The person may be away for as long as the approver was.
    deadline: expiry({ expiresIn: Math.max(THREE_DAYS, run.expiresIn) }),
    follows: id,
    // The handler starts again from its top, and may have used its id as an idempotency key.
    ranAs,
    ui: approval!.card.ui,
    answers,
    // Nobody has approved this call, so a no must not start its handler.
    ...(question!.yesOnly ? { question, confirmation } : { question: { ...question, endsAtNo: true } }),
  });
  await create(run.ledger, record);
}
