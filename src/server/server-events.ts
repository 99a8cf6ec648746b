// What a host's logs hear. Call events come from the ledger's writes, which one writer wins, so each is told once.
import type { CallRecord, Ledger, Scope } from '../assistant/calls/ledger.js';
import { observers, sweepOverdue } from '../assistant/calls/records.js';
import type { Reporter } from '../assistant/shared/reporter.js';
import type { Usage } from '../assistant/shared/usage.js';
import type { CallStatus } from '../model/request/decision.js';
import { hasEnded, isAwaiting, isFinal, isLastWord, isWaiting } from '../model/request/status.js';

/** Something that happened on the server. It holds no arguments, results or text. */
export interface ServerEvent extends Scope {
  type:
    | 'turn-ended'
    | 'call-proposed'
    | 'call-decided'
    | 'call-awaiting'
    | 'call-reviewed'
    | 'call-ended'
    | 'call-late-result';
  callId?: string;
  /** The tool's name. */
  tool?: string;
  /** The call's status from now on. */
  status?: CallStatus;
  /** How long the turn took, the person or the approver took to decide, or the handler ran. */
  ms?: number;
  /** The tokens of a turn, where the model reports them. */
  usage?: Usage;
}

export type EventListener = (event: ServerEvent) => unknown;

/** A listener whose failure is reported, and changes nothing else. */
export function harmless(listener: EventListener, reporter: Reporter): (event: ServerEvent) => void {
  return (event) => {
    const { user, conversationId, callId } = event;
    new Promise((resolve) => resolve(listener(event))).catch((error: unknown) =>
      reporter.onError(error, { user, conversationId, ...(callId && { callId }) }),
    );
  };
}

/** What the latest step of a record's trail means. */
function eventsOf({ user, conversationId, id: callId, name, status, trail, approval }: CallRecord): ServerEvent[] {
  // The name of a call that was never accepted may be any text that the model wrote.
  const about = { user, conversationId, callId, ...(!hasEnded(trail[0]!) && { tool: name }), status };
  const since = (step?: { at: string }): Pick<ServerEvent, 'ms'> | undefined =>
    step && { ms: Date.parse(trail.at(-1)!.at) - Date.parse(step.at) };
  const before = trail.at(-2);
  const events: ServerEvent[] = [];
  if (!before) events.push({ type: 'call-proposed', ...about });
  else if (isWaiting(before) && ['queued', 'awaiting', 'declined'].includes(status)) {
    events.push({ type: 'call-decided', ...about, ...since(before) });
  } else if (isAwaiting(before) && approval?.decision) {
    events.push({ type: 'call-reviewed', ...about, ...since(before) });
  }
  if (isAwaiting({ status })) events.push({ type: 'call-awaiting', ...about });
  if (isLastWord({ status })) {
    const started = trail.findLast((step) => step.status === 'running');
    events.push({ type: before && isFinal(before) ? 'call-late-result' : 'call-ended', ...about, ...since(started) });
  }
  return events;
}

/** The same ledger, which tells of each new status that is written through it. */
export function observed(ledger: Ledger, tell: (event: ServerEvent) => void): Ledger {
  // Handlers may share a ledger, so each gets a view of it. That may have private fields, and lack optional methods.
  const view = new Proxy({} as Ledger, {
    get(_, key): unknown {
      const member: unknown = Reflect.get(ledger, key);
      return typeof member === 'function' ? member.bind(ledger) : member;
    },
  });
  observers.set(view, (record) => eventsOf(record).forEach(tell));
  return view;
}

/**
 * Records the end of every call whose deadline has passed: `expired`, `stopped` or `unknown`. It runs nothing.
 * A request about such a call does the same, so this serves only the audit record. Gives the number of calls.
 */
export function sweep(ledger: Ledger, { onEvent }: { onEvent?: EventListener } = {}): Promise<number> {
  return sweepOverdue(onEvent ? observed(ledger, harmless(onEvent, { onError: console.error })) : ledger);
}
