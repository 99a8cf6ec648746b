import type { CancelCause, Report } from '../../model/request/decision.js';
import { equal, type Json, type JsonObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { ValueLabel } from '../../model/request/choices.js';
import type { Call, CheckedRequest } from '../../model/request/request.js';
import type { Capabilities } from '../../model/transport.js';
import { lockedKey } from '../../model/request/edits.js';
import { isHeldBack, PHASES } from '../../model/request/status.js';
import {
  changedNames,
  editableOf,
  isOpen,
  isUndecided,
  isUnderway,
  type CardState,
  type CallState,
} from './card-state.js';
import { editsWithoutSecrets } from './secret-edits.js';
import { setTicks, settleTicks, ticksAllowConfirm } from './ticks.js';

/** What the person does on a card. `revision` is that of the card which they saw. */
export type Intent =
  | { type: 'select'; keys: string[]; selected: boolean }
  | { type: 'edit'; key: string; value: JsonObject }
  | { type: 'label'; key: string; labels: ValueLabel[] }
  | { type: 'remember'; key: string; remember: boolean }
  | { type: 'reason'; text: string }
  | { type: 'confirm'; revision: number }
  | { type: 'cancel'; cause: CancelCause }
  | { type: 'resend' }
  /** Asks the backend's record how the calls ended. It runs nothing. */
  | { type: 'check' }
  /** Takes back a call that awaits a second approver. */
  | { type: 'withdraw'; key: string }
  /** Sends the message that led to an expired card once more. */
  | { type: 'ask-again' }
  | { type: 'stop' };

/** All that can happen to a card. */
export type CardAction =
  | Intent
  | { type: 'report'; key: string; report: Report }
  /** Nothing ran, so the person may decide again. With `keys`, that is known only of those calls. */
  | { type: 'reopen'; error?: LocalizedText; keys?: string[] }
  /** No more reports will come. With `mayGoOn`, the backend may yet finish a call that it was writing, and run it. */
  | { type: 'lose-contact'; error?: LocalizedText; mayGoOn?: boolean }
  /** Why an outcome is still unknown, or nothing once it is known. */
  | { type: 'explain'; error?: LocalizedText };

const startsTicked = ({ selected, risk }: Call): boolean => selected ?? risk !== 'high';

/** Whether two descriptions are of one call, however each is dressed. */
export function isSameCall(a: Call, b: Call): boolean {
  return (['name', 'id', 'config', 'payload'] as const).every((field) => equal(a[field], b[field]));
}

/** A call's row. A new title or risk undoes nothing that the person or the backend has done, unless it forbids it. */
function rowFor(call: Call, earlier?: CallState): CallState {
  const status = call.blocked ? 'blocked' : 'pending';
  if (!earlier || !isSameCall(earlier.call, call)) return { call, status, selected: startsTicked(call) };
  if (!isUndecided(earlier)) return { ...earlier, call };
  const selected = earlier.selected && (startsTicked(call) || !startsTicked(earlier.call));
  return {
    ...earlier,
    call,
    status,
    selected,
    edits: lockedKey(call.editable, changedNames(earlier)) === undefined ? earlier.edits : undefined,
  };
}

/** A new card, which may replace an open one. */
export function openCard(
  { calls, ...request }: CheckedRequest,
  capabilities: Capabilities,
  now: number,
  previous?: CardState,
): CardState {
  const earlier = new Map(previous?.rows.map((row) => [row.call.key, row]));
  const rows = calls.map((call) => rowFor(call, earlier.get(call.key)));
  const { revision = -1, attempts = 0, reason = '' } = previous ?? {};
  return { request, rows: settleTicks(rows), capabilities, askedAt: now, revision: revision + 1, attempts, reason };
}

/** The request that a card shows. */
export function requestOf({ request, rows }: CardState): CheckedRequest {
  return { ...request, calls: rows.map(({ call }) => call) };
}

export function canConfirm(confirmation: CardState, now: number): boolean {
  const { expiresAt = Infinity } = confirmation.request;
  return isOpen(confirmation) && now < expiresAt && ticksAllowConfirm(confirmation.rows);
}

/** Whether the same decision may be sent again. Most backends would also rerun the calls that did report. */
export function canResend({ rows, decision, capabilities }: CardState): boolean {
  const approved = rows.filter((row) => row.approved);
  const lost = approved.filter(({ status }) => status === 'unknown');
  if (capabilities.neverResend) return false;
  if (decision?.elsewhere || approved.some(({ secretsDropped }) => secretsDropped)) return false;
  return lost.length > 0 && (!!capabilities.safeResend || lost.length === approved.length);
}

function decide(confirmation: CardState, at: number, cause?: CancelCause): CardState {
  const refusal = cause === 'expired' ? 'expired' : 'declined';
  const rows = confirmation.rows.map((row): CallState => {
    if (!isUndecided(row)) return row;
    if (!cause && row.selected) return { ...row, approved: true, status: 'confirmed', secretsDropped: undefined };
    // Declining now does not undo an earlier attempt.
    if (row.mayHaveRun) return { ...row, status: 'unknown' };
    return { ...row, approved: false, status: row.status === 'blocked' ? 'blocked' : refusal };
  });
  return { ...confirmation, rows, decision: { at, cause }, attempts: confirmation.attempts + 1, error: undefined };
}

function edit(confirmation: CardState, row: CallState, value: JsonObject): CallState {
  const changed = changedNames(row, value);
  const editable = editableOf(confirmation, row);
  if (!editable || lockedKey(editable, changed) !== undefined) return row;
  return { ...row, edits: changed.length ? value : undefined };
}

function withReport(row: CallState, news: Report, now: number): CallState {
  const { status, progress, text, notes, data, ui, prose, totalSeconds, approval } = news;
  // A handler that went on past its question may have taken effect without the confirmation.
  const isClosed = PHASES[status] === 'unapproved' && !approval && notes?.[0]?.code !== 'runWentOn';
  const reported = {
    ...row,
    status,
    progress,
    text,
    notes,
    data,
    ui: ui as unknown as Json,
    reportedAt: now,
    acknowledged: status === 'confirmed' || (status === 'running' && !!prose),
    prose,
    totalSeconds,
    approval,
    withdrawing: undefined,
    ...(news.granted && { granted: true }),
    undelivered: (isClosed && row.approved && (row.status === 'unknown' || row.undelivered)) || undefined,
  };
  if (row.approved !== false || status === 'succeeded' || status === 'running') return reported;
  // A backend answers a rejection with an error, which must not read as a failed run.
  if (row.status === 'running') return reported;
  return status === row.status ? reported : row;
}

function report(confirmation: CardState, key: string, news: Report, now: number): CardState {
  const rows = confirmation.rows.map((row) => (row.call.key === key ? withReport(row, news, now) : row));
  if (!isOpen(confirmation)) return { ...confirmation, rows };
  // The call was decided somewhere else, so it leaves the person's choice.
  if (!rows.some(isUndecided)) return { ...confirmation, rows, decision: { at: now, elsewhere: true } };
  return { ...confirmation, rows: settleTicks(rows), revision: confirmation.revision + 1 };
}

function reopen(confirmation: CardState, error?: LocalizedText, keys?: string[]): CardState {
  const rows = confirmation.rows.map((row): CallState => {
    const { call, status, selected, edits, acknowledged } = row;
    const isNamed = keys?.includes(call.key) ?? status === 'confirmed';
    const isUnheardOf = status === 'confirmed' && !acknowledged;
    if (row.approval && !isNamed) return row;
    if (!isNamed && !isUnheardOf && PHASES[status] !== 'unapproved' && status !== 'blocked') return row;
    // A refusal of one call says nothing of the others that went with it.
    const mayHaveRun = row.mayHaveRun || (isNamed ? status === 'unknown' || status === 'succeeded' : isUnheardOf);
    return {
      call,
      status: call.blocked ? 'blocked' : 'pending',
      selected: selected || status === 'preparing',
      edits: row.secretsDropped ? editsWithoutSecrets(row) : edits,
      labels: row.labels,
      ...(row.remember && { remember: true }),
      mayHaveRun,
      secretsDropped: row.secretsDropped,
    };
  });
  return { ...confirmation, rows: settleTicks(rows), decision: undefined, revision: confirmation.revision + 1, error };
}

function loseContact(confirmation: CardState, error?: LocalizedText, mayGoOn?: boolean): CardState {
  const rows = confirmation.rows.map((row): CallState => {
    // What an approver started is no part of a turn, so only a fault casts doubt on it.
    if (isHeldBack(row) || (row.approval && !mayGoOn)) return row;
    if (row.status === 'preparing') return { ...row, status: mayGoOn ? 'unknown' : 'stopped' };
    return isUnderway(row) ? { ...row, status: 'unknown', progress: undefined, text: undefined, ui: undefined } : row;
  });
  return rows.some((row, index) => row !== confirmation.rows[index]) ? { ...confirmation, rows, error } : confirmation;
}

function resend(confirmation: CardState): CardState {
  const rows = confirmation.rows.map((row): CallState => {
    return row.approved && row.status === 'unknown' ? { ...row, status: 'confirmed', mayHaveRun: true } : row;
  });
  return { ...confirmation, rows, attempts: confirmation.attempts + 1, error: undefined };
}

/** The one reducer for a card, alone or in a chat. An action that is not allowed returns the same object. */
export function reduceCard(confirmation: CardState, action: CardAction, now: number): CardState {
  const open = isOpen(confirmation);
  const { rows } = confirmation;
  switch (action.type) {
    case 'select':
      return open ? { ...confirmation, rows: setTicks(rows, action.keys, action.selected) } : confirmation;
    case 'edit': {
      const edited = rows.map((row) => (row.call.key === action.key ? edit(confirmation, row, action.value) : row));
      return edited.some((row, index) => row !== rows[index]) ? { ...confirmation, rows: edited } : confirmation;
    }
    case 'label': {
      const { key, labels } = action;
      return { ...confirmation, rows: rows.map((row) => (row.call.key === key ? { ...row, labels } : row)) };
    }
    case 'remember': {
      const { key, remember } = action;
      const ticked = rows.map((row) => (row.call.key === key ? { ...row, remember } : row));
      return open ? { ...confirmation, rows: ticked } : confirmation;
    }
    case 'reason':
      return open ? { ...confirmation, reason: action.text } : confirmation;
    case 'confirm':
      return action.revision === confirmation.revision && canConfirm(confirmation, now)
        ? decide(confirmation, now)
        : confirmation;
    case 'cancel':
      return open ? decide(confirmation, now, action.cause) : confirmation;
    case 'resend':
      return canResend(confirmation) ? resend(confirmation) : confirmation;
    case 'withdraw': {
      const marked = rows.map((row) => (row.call.key === action.key ? { ...row, withdrawing: true } : row));
      return { ...confirmation, rows: marked, error: undefined };
    }
    case 'report':
      return report(confirmation, action.key, action.report, now);
    case 'reopen':
      return reopen(confirmation, action.error, action.keys);
    case 'lose-contact':
      return open ? confirmation : loseContact(confirmation, action.error, action.mayGoOn);
    case 'explain':
      return open || equal(confirmation.error, action.error) ? confirmation : { ...confirmation, error: action.error };
    case 'check':
    case 'ask-again':
    case 'stop':
      return confirmation;
  }
}
