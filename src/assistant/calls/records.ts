import type { JsonObject } from '../../model/json/json.js';
import { asOutcome } from '../../model/localized-text.js';
import type { CallStatus } from '../../model/request/decision.js';
import { isActive, isWaiting, waitsForSomeone } from '../../model/request/status.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { localized } from '../shared/strings.js';
import type { CallRecord, Ledger, Scope } from './ledger.js';

/** How long a queued or running call outlives the last sign of life from whoever holds it, in milliseconds. */
export const DEFAULT_LEASE = 15_000;

const FIRST_POLL = 10;
const SLOWEST_POLL = 500;
const SWEEP_SIZE = 100;

export type Patch = Partial<Omit<CallRecord, keyof Scope | 'id' | 'version' | 'trail'>>;

const ending = (status: CallStatus, code: Parameters<typeof localized>[0]): Patch & { status: CallStatus } => ({
  status,
  display: asOutcome(localized(code)),
});

export const NEVER_STARTED = ending('stopped', 'runNeverStarted');
export const ENDED_UNASKED = ending('stopped', 'runUnasked');
export const ASKED_AFTER_APPROVAL = ending('stopped', 'runAskedAfterApproval');
export const LEFT_OPEN_AFTER_APPROVAL = ending('unknown', 'runLeftOpenAfterApproval');
export const UNFINISHED = ending('unknown', 'runUnfinished');
export const WENT_ON_UNANSWERED = ending('unknown', 'runWentOn');
export const TOOL_CHANGED = ending('skipped', 'runToolChanged');
export const CUT_OFF = ending('unknown', 'runCutOff');

/** It was allowed or approved at some point, however it ended. */
export const wasClaimed = ({ trail }: CallRecord): boolean => trail.some(({ status }) => status === 'queued');

/** The step of its trail that ended its latest wait for the person. A call that never waited, or still does, has none. */
export function answerStepOf({ trail }: CallRecord): CallRecord['trail'][number] | undefined {
  const asked = trail.findLastIndex(isWaiting);
  return asked < 0 ? undefined : trail[asked + 1];
}

/** The person said yes when they were last asked. */
export const wasApproved = (record: CallRecord): boolean =>
  ['queued', 'awaiting'].includes(answerStepOf(record)?.status ?? '');

const stamp = (status: CallStatus): CallRecord['trail'][number] => ({ status, at: new Date().toISOString() });

export function newRecord(
  { user, conversationId }: Scope,
  { id, name, args }: { id: string; name: string; args: JsonObject },
  patch: Patch & { status: CallStatus },
): CallRecord {
  return { user, conversationId, id, name, version: 1, proposed: args, args, trail: [stamp(patch.status)], ...patch };
}

/** A record as it now stands, and whether this caller's write made it so. */
export interface Change {
  record: CallRecord;
  won: boolean;
}

/** A record as it now stands. One that was erased is not written back. */
export async function reread(ledger: Ledger, record: CallRecord): Promise<CallRecord> {
  const current = await ledger.findCall(record, record.id);
  if (!current) throw new UserFacingError(localized('runRecordGone'));
  return current;
}

/** Who hears of each record that is stored through a ledger with a new status. None of them throws. */
export const observers = new WeakMap<Ledger, (record: CallRecord) => void>();

/** Stores a new record, or gives the one that already has its id. */
export async function create(ledger: Ledger, record: CallRecord): Promise<Change> {
  const won = await ledger.saveCall(record);
  if (won) observers.get(ledger)?.(record);
  return { won, record: won ? record : await reread(ledger, record) };
}

/** Patches a record atomically, provided that the stored one passes `when`. A new status clears the deadline. */
export async function updateCallIf(
  ledger: Ledger,
  record: CallRecord,
  when: (current: CallRecord) => boolean,
  patch: Patch,
): Promise<Change> {
  while (when(record)) {
    const moved = patch.status && { deadline: undefined, trail: [...record.trail, stamp(patch.status)] };
    const next = { ...record, ...moved, ...patch, version: record.version + 1 };
    if (await ledger.saveCall(next)) {
      if (moved) observers.get(ledger)?.(next);
      return { record: next, won: true };
    }
    record = await reread(ledger, record);
  }
  return { record, won: false };
}

/** Ends a call that is queued, so that it never starts. */
export async function stopIfQueued(ledger: Ledger, record: CallRecord): Promise<void> {
  await updateCallIf(ledger, record, ({ status }) => status === 'queued', NEVER_STARTED);
}

/** Ends a call on which nobody will wait any longer, unless it has just moved on. */
async function giveUp(ledger: Ledger, record: CallRecord, ifRunning: Patch): Promise<CallRecord> {
  const ifActive = record.status === 'queued' ? NEVER_STARTED : ifRunning;
  const patch: Patch = waitsForSomeone(record) ? { status: 'expired' } : ifActive;
  return (await updateCallIf(ledger, record, ({ version }) => version === record.version, patch)).record;
}

/** Ends a call whose deadline has passed. */
export async function enforceDeadline(ledger: Ledger, record: CallRecord): Promise<CallRecord> {
  return (record.deadline ?? Infinity) > Date.now() ? record : giveUp(ledger, record, CUT_OFF);
}

export function enforceDeadlines(ledger: Ledger, records: readonly CallRecord[]): Promise<CallRecord[]> {
  return Promise.all(records.map((record) => enforceDeadline(ledger, record)));
}

/**
 * Waits until whoever holds a call lets go of it or is given up for lost, or until `signal` aborts.
 * After `patience` milliseconds it gives the call up itself.
 */
export async function waitForCall(
  ledger: Ledger,
  record: CallRecord,
  signal?: AbortSignal,
  patience = Infinity,
): Promise<CallRecord> {
  const until = Date.now() + patience;
  for (let pause = FIRST_POLL; ; pause = Math.min(pause * 2, SLOWEST_POLL)) {
    record = await enforceDeadline(ledger, record);
    if (isActive(record) && Date.now() >= until) record = await giveUp(ledger, record, UNFINISHED);
    if (!isActive(record) || signal?.aborted) return record;
    await new Promise((resolve) => setTimeout(resolve, pause));
    record = await reread(ledger, record);
  }
}

/** Does work on a claimed call, and renews the claim meanwhile. */
export async function withLease<T>(
  {
    ledger,
    lease,
    onError,
    keepAlive,
  }: { ledger: Ledger; lease: number; onError(error: unknown): void; keepAlive?(): void },
  record: CallRecord,
  work: () => Promise<T>,
): Promise<T> {
  const timer = setInterval(() => {
    keepAlive?.();
    const isOurs = (current: CallRecord): boolean => isActive(current) && current.round === record.round;
    updateCallIf(ledger, record, isOurs, { deadline: Date.now() + lease }).then(
      (renewed) => (record = renewed.record),
      onError,
    );
  }, lease / 3);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

/** Ends every call whose deadline has passed, and gives their number. */
export async function sweepOverdue(ledger: Ledger): Promise<number> {
  const time = Date.now();
  for (let count = 0; ;) {
    const overdue = await ledger.listOverdue(time, SWEEP_SIZE);
    for (const record of overdue) await enforceDeadline(ledger, record);
    count += overdue.length;
    if (overdue.length < SWEEP_SIZE) return count;
  }
}
