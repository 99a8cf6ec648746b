import type { CallStatus, CancelCause } from '../../model/request/decision.js';
import type { JsonObject } from '../../model/json/json.js';
import { copyJson } from '../../model/json/to-json.js';
import { currentValues, isOpen, type CardState, type CallState } from './card-state.js';
import { isCard, pendingCard, type Conversation } from './conversation.js';
import { configsOf } from './configs.js';
import { maskedEdits } from './secret-edits.js';

/** What waits for the person, and what they last confirmed. Lists hold keys. */
export interface ConfirmationSummary {
  pendingToolsMessage: string | null;
  pendingToolsList: string[];
  pendingToolConfigs: Record<string, JsonObject>;
  confirmedTools: string[];
  confirmedToolConfigs: Record<string, JsonObject>;
}

/** The record of one call that was put to the person. Times are ISO 8601. */
export interface Receipt {
  requestId: string;
  key: string;
  name: string;
  /** The backend's id for the call. */
  id?: string;
  proposed: { config?: JsonObject; payload?: JsonObject };
  /** What was sent. Absent unless the call was approved in this tab. */
  confirmed?: { config?: JsonObject; payload?: JsonObject };
  /** `elsewhere` when only the outcome is known here. */
  decision: 'approved' | CancelCause | 'elsewhere';
  edited: boolean;
  reason?: string;
  status: CallStatus;
  /** The result or the error, as reported. */
  text?: string;
  askedAt: string;
  decidedAt: string;
  reportedAt?: string;
}

const rowKeys = (rows: CallState[]): string[] => rows.map(({ call }) => call.key);
const isoTime = (time: number): string => new Date(time).toISOString();

/** Sums up a conversation. Cards with an id below `since` have been reset, and count as nothing. */
export function summaryOf(conversation: Conversation | undefined, since = 0): ConfirmationSummary {
  const pending = conversation && pendingCard(conversation)?.confirmation;
  const decided = conversation?.entries
    .filter(isCard)
    .findLast(({ id, confirmation }) => id >= since && confirmation.decision);
  const approved = decided?.confirmation.rows.filter((row) => row.approved) ?? [];
  return {
    pendingToolsMessage: pending?.request.message ?? null,
    pendingToolsList: rowKeys(pending?.rows ?? []),
    pendingToolConfigs: configsOf(pending?.rows ?? []),
    confirmedTools: rowKeys(approved),
    confirmedToolConfigs: configsOf(approved),
  };
}

/** One receipt for each call of a decided card. */
export function receiptsOf(confirmation: CardState): Receipt[] {
  const { request, rows, decision, askedAt } = confirmation;
  if (isOpen(confirmation) || !decision) return [];
  const reason = confirmation.reason.trim();
  return rows.map((row) => {
    const { key, name, id } = row.call;
    const refusal = row.approved === undefined ? 'elsewhere' : (decision.cause ?? 'declined');
    return {
      requestId: request.id,
      key,
      name,
      ...(id !== undefined && { id }),
      proposed: copyJson(currentValues({ ...row, edits: undefined }), true),
      ...(row.approved &&
        !decision.elsewhere && {
          confirmed: copyJson(currentValues({ ...row, edits: maskedEdits(row) ?? row.edits }), true),
        }),
      decision: row.approved ? 'approved' : refusal,
      edited: !!row.edits,
      ...(!row.approved && reason && { reason }),
      status: row.status,
      ...(row.text !== undefined && { text: row.text }),
      askedAt: isoTime(askedAt),
      decidedAt: isoTime(decision.at),
      ...(row.reportedAt !== undefined && { reportedAt: isoTime(row.reportedAt) }),
    };
  });
}
