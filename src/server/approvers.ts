// Who may decide a call that awaits approval, and how their decision reaches the assistant.
import { endWait, withdrawal } from '../assistant/calls/awaiting.js';
import type { CallRecord } from '../assistant/calls/ledger.js';
import { enforceDeadline } from '../assistant/calls/records.js';
import type { Review } from '../assistant/calls/review.js';
import { guarded } from '../assistant/tools/guarded.js';
import { copyJson } from '../model/json/to-json.js';
import { isAwaiting } from '../model/request/status.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { HttpProblem } from './http.js';
import type { Identity } from './identity.js';
import type { Server } from './route-context.js';

/** Stops start-up where a call could come to await an approver who has no way to find it. */
export function checkApprovers({
  assistant,
  ledger,
  canApprove,
}: Pick<Server, 'assistant' | 'ledger' | 'canApprove'>): void {
  if (canApprove !== undefined && typeof canApprove !== 'function') {
    throw new TypeError('canApprove must be a function.');
  }
  const missing = (['listAwaiting', 'listDecided'] as const).find((method) => !ledger[method]);
  if (assistant.engine.needsApprovers && missing) {
    throw new TypeError(`A tool has an approval rule, which needs the method ${missing}() that this ledger lacks.`);
  }
}

/** Whether someone may see and decide a call: they have its role, did not ask for it, and pass `canApprove`. */
export async function mayApprove(server: Server, approver: Identity, record: CallRecord): Promise<boolean> {
  const roles = [...(approver.roles ?? [])];
  if (approver.id === record.user || !record.approval?.by.some((role) => roles.includes(role))) return false;
  if (!server.canApprove) return true;
  const ask = (): unknown => server.canApprove!({ ...approver, roles }, copyJson(record));
  return (await guarded(server.assistant.engine, 'canApprove', ask).catch(() => false)) === true;
}

/**
 * Starts a turn as the person who asked, and resolves once the call no longer awaits. The turn belongs to no request,
 * so it goes on when everyone has left, and `close()` waits for it.
 */
function startReview({ assistant, ledger, lease, turns }: Server, record: CallRecord, review: Review): Promise<void> {
  const { engine } = assistant;
  const { user, conversationId, id: callId, approval } = record;
  const scope = { user, conversationId };
  const { name: userName, roles } = approval!.asker;
  const controller = new AbortController();
  const turn = { scope, userName, roles, hasApprovers: true, ledger, lease, signal: controller.signal };
  return new Promise((resolve, reject) => {
    let isOnRecord = false;
    const emit = (): void => {
      isOnRecord = true;
      resolve();
    };
    const work = turns.start({ scope, controller }, (track) => {
      const running = engine.runTurn({ ...turn, command: { type: 'review', review }, emit, track });
      track?.(running.catch(() => {}));
      return running;
    });
    work.then(resolve, (error: Error) => (isOnRecord ? engine.onError(error, { ...scope, callId }) : reject(error)));
  });
}

/** Ends a call's wait, unless it has ended. Gives the record as it then stands, or nothing if it was erased. */
export async function endAwaiting(
  server: Server,
  stored: CallRecord,
  verdict: Review['verdict'],
): Promise<CallRecord | undefined> {
  const { ledger } = server;
  const record = await enforceDeadline(ledger, stored);
  if (!isAwaiting(record)) return record;
  // Deleting a conversation withdraws its calls, but a crash may have come between the two.
  if ((await ledger.standingOf?.(record)) === 'erased')
    return (await endWait(ledger, record, withdrawal(record))).record;
  try {
    await startReview(server, record, { callId: record.id, since: stored.approval!.since, verdict });
  } catch (error) {
    const isRefusal = error instanceof UserFacingError && error.refused && !(error instanceof HttpProblem);
    throw isRefusal ? new HttpProblem(422, error.note) : error;
  }
  return ledger.findCall(record, record.id);
}

/**
 * Takes the decision of someone who {@link mayApprove} a call, on the wait that `shown` is in. It gives the record once
 * that is stored; an approved call runs on meanwhile.
 */
export function decideApproval(
  server: Server,
  approver: Identity,
  shown: CallRecord,
  { approved, reason: said }: { approved: boolean; reason?: string },
): Promise<CallRecord | undefined> {
  const by = { id: approver.id, ...(approver.name && { name: approver.name }) };
  const reason = !approved && said?.trim();
  return endAwaiting(server, shown, { approved, by, ...(reason && { reason }) });
}
