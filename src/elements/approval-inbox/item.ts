// One call in the inbox, and the card that it makes.
import { openCard } from '../../conversation/state/card-reducer.js';
import type { CardState } from '../../conversation/state/card-state.js';
import type { InboxCall } from '../../model/inbox.js';
import { checkRequest } from '../../model/request/check-request.js';
import { localized } from './strings.js';

export interface InboxItem {
  call: InboxCall;
  card: CardState;
  /** Their reason for declining, as typed so far. */
  reason: string;
  /** This person's decision: on its way, or sent without an answer. */
  delivery?: 'sending' | 'lost';
  /** Their decision came after the wait had ended another way. */
  wasLate?: boolean;
  /** The server no longer shows it to them. */
  isGone?: boolean;
  /** When this page learned that its wait had ended. */
  closedAt?: number;
}

export const isWaitingItem = ({ call, isGone }: InboxItem): boolean => !call.resolution && !isGone;

/** The card shows the final arguments as edits of the proposed ones, and so marks what the asker changed. */
function cardOf(inboxCall: InboxCall): CardState {
  const { id, call, proposed, tooLarge, expiresAt, resolution, status, text, notes, prose } = inboxCall;
  // The tool's own words for the buttons are meant for the asker.
  const { confirmLabel, cancelLabel, ...shown } = call;
  const request = checkRequest({ id, expiresAt, tools: [{ ...shown, config: proposed ?? call.config }] });
  const unreadable = { ...request, calls: [], problem: localized('inboxTooLarge') };
  const card = openCard(tooLarge && !resolution ? unreadable : request, { reasons: true }, Date.now());
  const outcome = resolution && { status, text, notes, prose };
  const rows = card.rows.map((row) => ({ ...row, edits: proposed && call.config, ...outcome }));
  // The time stands beside the approver's name, and not in the row.
  return { ...card, rows, decision: resolution && { at: 0 } };
}

/** An item with the server's latest word on it. What the person has typed stays. */
export function itemFor(call: InboxCall, before?: InboxItem): InboxItem {
  if (!before) return { call, card: cardOf(call), reason: '' };
  const isSame = call.version === before.call.version && call.digest === before.call.digest;
  if (!before.isGone && (isSame || call.version < before.call.version)) return before;
  const card = { ...cardOf(call), revision: before.card.revision + 1 };
  if (!call.resolution) return { call, card, reason: before.reason };
  return { ...before, call, card, isGone: false, closedAt: before.closedAt ?? Date.now() };
}
