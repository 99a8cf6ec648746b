// What of a conversation may be stored, or told to another tab. A chat that only reads its storage has no need of this.
import { labelOf } from '../../model/files.js';
import { stringify } from '../../model/json/json.js';
import { isUndecided, type CallState } from '../state/card-state.js';
import { isCard, type Conversation, type Entry } from '../state/conversation.js';
import { editsWithoutSecrets, maskedEdits } from '../state/secret-edits.js';
import { VERSION, type StoredConversation } from './stored-format.js';

function storableRow(row: CallState): CallState {
  const masked = maskedEdits(row);
  if (!masked) return row;
  // A mask on a card that can still be confirmed would be sent as the value.
  return { ...row, edits: isUndecided(row) ? editsWithoutSecrets(row) : masked, secretsDropped: true };
}

function withoutSecrets(conversation: Conversation): Conversation {
  const entries = conversation.entries.map((entry) => {
    if (!isCard(entry) || !entry.confirmation.rows.some(({ edits }) => edits)) return entry;
    return { ...entry, confirmation: { ...entry.confirmation, rows: entry.confirmation.rows.map(storableRow) } };
  });
  return { ...conversation, entries };
}

function withoutBytes(entry: Entry): Entry {
  if (entry.type === 'file') return { ...entry, file: labelOf(entry.file) };
  return entry.type === 'user' && entry.files ? { ...entry, files: entry.files.map(labelOf) } : entry;
}

/** A conversation with no secret that the person typed, and no file's bytes. */
export const storable = (conversation: Conversation): Conversation =>
  withoutSecrets({ ...conversation, entries: conversation.entries.map(withoutBytes) });

export function writeSnapshot({ clock, parts, conversation }: StoredConversation): string {
  return stringify({ version: VERSION, clock, keyed: true, parts, conversation: storable(conversation) });
}
