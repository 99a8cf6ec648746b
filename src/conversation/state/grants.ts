// What a conversation tells of "Don't ask again". Which grants hold, only the backend knows.
import { PHASES } from '../../model/request/status.js';
import { isUndecided, type CallState } from './card-state.js';
import { isCard, type CardEntry, type Conversation } from './conversation.js';

/** The checkbox may have been ticked on another device, so each approved offer counts. */
const tellsOfGrant = (row: CallState): boolean =>
  !!row.granted || (!!row.call.remember && !isUndecided(row) && PHASES[row.status] !== 'unapproved');

/** Each draw asks, and most draws change no entry. */
const known = new WeakMap<Conversation['entries'], CallState[]>();

/** The calls that may have given a grant, or ran under one. Without any, the backend need not be asked. */
export function callsWithGrants({ entries }: Conversation): CallState[] {
  if (!known.has(entries)) {
    const cards = entries.filter(
      (entry): entry is CardEntry => isCard(entry) && entry.confirmation.rows.some(tellsOfGrant),
    );
    known.set(
      entries,
      cards.flatMap(({ confirmation }) => confirmation.rows.filter(tellsOfGrant)),
    );
  }
  return known.get(entries)!;
}
