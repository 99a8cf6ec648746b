import type { ApprovalReport, CallStatus, CancelCause } from '../../model/request/decision.js';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { ValueLabel } from '../../model/request/choices.js';
import type { Call, CheckedRequest } from '../../model/request/request.js';
import { changedKeys } from '../../model/request/edits.js';
import { hasEnded, isWaiting } from '../../model/request/status.js';
import type { Capabilities } from '../../model/transport.js';

/** A proposed call, with what the person and the backend have done to it since. */
export interface CallState {
  call: Call;
  status: CallStatus;
  selected: boolean;
  /** The whole edited arguments, or the edited payload where the call has one. */
  edits?: JsonObject;
  /** The labels that a host's search gave for its values. */
  labels?: ValueLabel[];
  /** Why the tick moved without a click on it. */
  because?: { relation: 'needs' | 'neededBy'; key: string };
  /** "Don't ask again" is ticked. */
  remember?: boolean;
  /** It ran without a card because of an earlier "Don't ask again". */
  granted?: boolean;
  /** Set by the decision. */
  approved?: boolean;
  progress?: number;
  text?: string;
  /** The sentences of ours that stand in `text`. */
  notes?: LocalizedText[];
  /** The result itself, where the tool shows something else in its place. */
  data?: string;
  ui?: Json;
  /** When the last report came. */
  reportedAt?: number;
  /** The backend took the decision and will report no result. */
  acknowledged?: boolean;
  /** An earlier attempt ended as `unknown`. */
  mayHaveRun?: boolean;
  /** `text` is only the backend's prose. */
  prose?: boolean;
  totalSeconds?: number;
  /** Whom it waits for, or who decided it. Checked when it is drawn. */
  approval?: ApprovalReport;
  /** The person has asked to take it back, and the backend has not yet answered. */
  withdrawing?: boolean;
  /** It was confirmed, but the backend closed the request without having heard so. */
  undelivered?: boolean;
  /** Its handler asked again, on a later card, whose end this row shares. */
  askedAgain?: boolean;
  /** Storage dropped a secret from `edits`, so they cannot be sent again until it is retyped. */
  secretsDropped?: boolean;
}

/** One card, from the request to the receipt. */
export interface CardState {
  request: Omit<CheckedRequest, 'calls'>;
  rows: CallState[];
  capabilities: Capabilities;
  askedAt: number;
  /** Grows when the card changes under the person, who must then look again. */
  revision: number;
  /** How many decisions have been made on this card. */
  attempts: number;
  /** The reason for declining, as typed so far. */
  reason: string;
  decision?: { at: number; cause?: CancelCause; elsewhere?: boolean };
  /** The calls needed no decision. */
  ungated?: boolean;
  /** Why the card was reopened, or why its outcome is unknown. */
  error?: LocalizedText;
}

/** Whether the card still waits for the person. */
export function isOpen(confirmation: CardState): boolean {
  return !confirmation.decision && !confirmation.ungated;
}

/** Whether a call has yet to be decided. */
export function isUndecided({ status }: CallState): boolean {
  return isWaiting({ status }) || status === 'preparing';
}

/** Whether a call is on its way and its result is still to come. */
export function isUnderway({ status, acknowledged }: CallState): boolean {
  return status === 'queued' || ((status === 'running' || status === 'confirmed') && !acknowledged);
}

/** Whether the backend reports running a call that the person did not approve. */
export function isConflict({ approved, status }: CallState): boolean {
  return approved === false && (status === 'succeeded' || status === 'running');
}

/** Whether a call offers "Don't ask again". The host's catalog may have raised the risk that the backend stated. */
export function offersGrant({ capabilities }: CardState, { call }: CallState): boolean {
  return !!capabilities.remember && !!call.remember && call.risk !== 'high' && !call.blocked;
}

/** What the form starts from: the payload where there is one, and otherwise the arguments. */
export function proposedValue({ call }: CallState): JsonObject {
  return call.payload ?? call.config ?? NOTHING;
}

const NOTHING: JsonObject = /* @__PURE__ */ Object.freeze({});

/** The arguments and the payload that a decision would send now. */
export function currentValues({ call, edits }: CallState): Pick<Call, 'config' | 'payload'> {
  const { config, payload } = call;
  const values = payload ? { config, payload: edits ?? payload } : { config: edits ?? config };
  return values.config ? values : values.payload ? { payload: values.payload } : {};
}

/** The top-level names whose values the person changed, added or removed. */
export function changedNames(row: CallState, edits = row.edits): string[] {
  return edits ? changedKeys(proposedValue(row), edits) : [];
}

/** Which top-level values the person may change: all, some, or none. */
export function editableOf(confirmation: CardState, { call, status }: CallState): boolean | string[] {
  if (!confirmation.capabilities.edits || !isOpen(confirmation) || status !== 'pending') return false;
  const { editable = true } = call;
  return Array.isArray(editable) && !editable.length ? false : editable;
}

/** Its status is an operator's word, which the call's own result may still replace. */
export const isOperatorsWord = ({ notes }: Pick<CallState, 'notes'>): boolean =>
  !!notes?.some(({ code }) => code?.startsWith('runSettled'));

/** Whether a report is the call's own result, where the row has only an operator's word. */
export const correctsOperator = (report: Pick<CallState, 'status' | 'notes'>, row: CallState): boolean =>
  isOperatorsWord(row) && hasEnded(report) && !isOperatorsWord(report);
