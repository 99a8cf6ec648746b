import { equal, type JsonObject } from '../../model/json/json.js';
import { forgetSecrets, maskSecrets } from '../../model/request/secrets.js';
import { changedNames, isUndecided, proposedValue, type CallState } from './card-state.js';
import { isCard, type Conversation } from './conversation.js';

/** A row's edits with each typed secret masked, or nothing where they hold none. */
export function maskedEdits(row: CallState): JsonObject | undefined {
  const masked = row.edits && maskSecrets(row.edits, row.call.schema, proposedValue(row));
  return equal(masked, row.edits) ? undefined : masked;
}

/** A row's edits as they would be had no secret been typed. */
export function editsWithoutSecrets(row: CallState): JsonObject | undefined {
  const edits = row.edits && forgetSecrets(row.edits, row.call.schema, proposedValue(row));
  return changedNames(row, edits).length ? edits : undefined;
}

function storable(row: CallState): CallState {
  const masked = maskedEdits(row);
  if (!masked) return row;
  // A mask on a card that can still be confirmed would be sent as the value.
  return { ...row, edits: isUndecided(row) ? editsWithoutSecrets(row) : masked, secretsDropped: true };
}

/** A conversation as it may be stored, or told to another tab. */
export function withoutSecrets(conversation: Conversation): Conversation {
  const entries = conversation.entries.map((entry) => {
    if (!isCard(entry) || !entry.confirmation.rows.some(({ edits }) => edits)) return entry;
    return { ...entry, confirmation: { ...entry.confirmation, rows: entry.confirmation.rows.map(storable) } };
  });
  return { ...conversation, entries };
}
