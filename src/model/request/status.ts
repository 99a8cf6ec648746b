import type { CallStatus } from './decision.js';

/** The part of a call's life that a status belongs to. */
export type Phase =
  /** Its arguments are still streaming. */
  | 'preparing'
  /** It waits for the person. */
  | 'waiting'
  /** The person said yes, and the backend has reported no work on it. */
  | 'confirmed'
  /** The person said yes, and it waits for a second approver. */
  | 'awaiting'
  /** The backend has taken it on, and has not yet said how it ended. */
  | 'active'
  /** The backend has said how it ended. */
  | 'ended'
  /** It was never approved. */
  | 'unapproved'
  /** Nobody knows how it ended. A late result may still say. */
  | 'unknown';

/** A new status does not compile until it has its phase here. */
export const PHASES: Record<CallStatus, Phase> = {
  preparing: 'preparing',
  pending: 'waiting',
  blocked: 'waiting',
  confirmed: 'confirmed',
  awaiting: 'awaiting',
  queued: 'active',
  running: 'active',
  succeeded: 'ended',
  failed: 'ended',
  stopped: 'ended',
  skipped: 'ended',
  declined: 'unapproved',
  expired: 'unapproved',
  unknown: 'unknown',
};

/** A call, a record, a report or an event. */
interface HasStatus {
  status: CallStatus;
}

/** It waits for the person: `pending` or `blocked`. */
export const isWaiting = ({ status }: HasStatus): boolean => PHASES[status] === 'waiting';

/** It waits for a second approver. */
export const isAwaiting = ({ status }: HasStatus): boolean => PHASES[status] === 'awaiting';

/** It waits for the person, or for a second approver. */
export const waitsForSomeone = (call: HasStatus): boolean => isWaiting(call) || isAwaiting(call);

/** It is `queued` or `running`. */
export const isActive = ({ status }: HasStatus): boolean => PHASES[status] === 'active';

/** The backend has said how it ended: `succeeded`, `failed`, `stopped` or `skipped`. */
export const hasEnded = ({ status }: HasStatus): boolean => PHASES[status] === 'ended';

/** Nobody waits for it any longer: it has ended, was never approved, or is `unknown`. */
export const isFinal = ({ status }: HasStatus): boolean =>
  PHASES[status] === 'ended' || PHASES[status] === 'unapproved' || PHASES[status] === 'unknown';

/** A server has no more to say of it: it is final, or `confirmed` by an agent that reports no result. */
export const isLastWord = (call: HasStatus): boolean => isFinal(call) || call.status === 'confirmed';

/** Our server holds it until the rest of an agent's pause is decided, which outlasts the turn. */
export const isHeldBack = ({ status, notes }: { status: CallStatus; notes?: readonly { code?: string }[] }): boolean =>
  status === 'queued' && notes?.[0]?.code === 'runHeldBack';
