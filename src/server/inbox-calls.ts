// A call's record as an approver is shown it.
import type { CallRecord } from '../assistant/calls/ledger.js';
import { sha256 } from '../assistant/shared/sha256.js';
import type { InboxCall, Resolution } from '../model/inbox.js';
import { equal, stringify } from '../model/json/json.js';
import { isAwaiting } from '../model/request/status.js';
import { isKey } from './keys.js';
import { shownOf } from './shorten.js';

/** The most characters of one call's card and arguments. A client reads at most 8 MiB at once. */
export const MAX_CALL_LENGTH = 1_000_000;

/** Of why an approved call did not succeed, a page has room for one of this many shares. */
const TEXT_SHARES = 200;

export type CallKeys = Pick<CallRecord, 'user' | 'conversationId' | 'id'>;

const inboxIdOf = ({ user, conversationId, id }: CallKeys): string =>
  [user, conversationId, id].map(encodeURIComponent).join('/');

/** What an {@link InboxCall}'s id stands for, if it is one. */
export function keysOfInboxId(inboxId: string): CallKeys | undefined {
  try {
    const keys = inboxId.split('/').map(decodeURIComponent);
    const [user, conversationId, id] = keys as [string, string, string];
    return keys.length === 3 && keys.every(isKey) ? { user, conversationId, id } : undefined;
  } catch {
    return undefined;
  }
}

/** Ties a decision to what was shown, and to whom. It is no secret, and grants nothing. */
export const digestOf = (approverId: string, record: CallRecord): Promise<string> =>
  sha256(stringify([approverId, inboxIdOf(record), record.approval!.since, record.name, record.args]));

function resolutionOf(record: CallRecord): Resolution | undefined {
  if (isAwaiting(record)) return undefined;
  const { decision, withdrawn } = record.approval!;
  const { at } = record.trail.at(-1)!;
  if (!decision) return { type: withdrawn ? 'withdrawn' : 'expired', at };
  return {
    type: decision.approved ? 'approved' : 'declined',
    at: decision.at,
    by: decision.by,
    reason: decision.reason,
  };
}

/** A call's result belongs to the person who asked. An approver learns only why it did not succeed. */
function failureOf({ status, display, approval }: CallRecord): Pick<InboxCall, 'text' | 'notes' | 'prose'> {
  if (!approval!.decision?.approved) return {};
  const { text, notes, prose } = shownOf({ status, ...display }, TEXT_SHARES);
  return status === 'succeeded' ? { prose } : { text, notes };
}

function cardOf({ name, args, proposed, approval }: CallRecord): Pick<InboxCall, 'call' | 'proposed' | 'tooLarge'> {
  // Each call stands alone here, so it cannot name another.
  const card = {
    call: { ...approval!.card, dependsOn: undefined, config: args },
    proposed: equal(proposed, args) ? undefined : proposed,
  };
  return stringify(card).length > MAX_CALL_LENGTH ? { call: { name }, tooLarge: true } : card;
}

/** Whether an approver is shown a call's arguments. Otherwise they can only decline it. */
export const canBeShown = (record: CallRecord): boolean => !cardOf(record).tooLarge;

export async function inboxCallOf(approverId: string, record: CallRecord): Promise<InboxCall> {
  const { version, status, user, deadline } = record;
  const { asker, since } = record.approval!;
  return {
    id: inboxIdOf(record),
    version,
    status,
    ...cardOf(record),
    askedBy: { id: user, name: asker.name },
    askedAt: since,
    expiresAt: isAwaiting(record) && deadline ? new Date(deadline).toISOString() : undefined,
    digest: await digestOf(approverId, record),
    resolution: resolutionOf(record),
    ...failureOf(record),
  };
}
