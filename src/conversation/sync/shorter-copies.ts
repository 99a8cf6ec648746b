import { clipped } from '../../model/clipped.js';
import { isOpen, type CallState } from '../state/card-state.js';
import { currentCard, isCard, lastMessage, type Conversation, type Entry } from '../state/conversation.js';

/** How much of a result's text a short copy keeps. */
const KEPT_CHARACTERS = 2000;
const KEPT_ENTRIES = [Infinity, 40, 10, 1];

function shortened(row: CallState): CallState {
  const { text = '', data = '' } = row;
  return {
    ...row,
    ...(text.length > KEPT_CHARACTERS && { text: clipped(text, KEPT_CHARACTERS) }),
    ...(data.length > KEPT_CHARACTERS && { data: undefined }),
  };
}

function withShortResults(entry: Entry): Entry {
  if (!isCard(entry) || isOpen(entry.confirmation)) return entry;
  return { ...entry, confirmation: { ...entry.confirmation, rows: entry.confirmation.rows.map(shortened) } };
}

/** Ever smaller copies of a conversation, for storage that is full. The card that was last put to the person is in all. */
export function* shorterCopies(conversation: Conversation): Iterable<Conversation> {
  const entries = conversation.entries.map(withShortResults);
  // The card's claim is named after the message that it answers.
  const needed = [lastMessage(conversation)?.id, currentCard(conversation)?.id];
  for (const count of KEPT_ENTRIES) {
    const kept = entries.filter(({ id }, index) => needed.includes(id) || index >= entries.length - count);
    yield { ...conversation, entries: kept };
  }
  yield { ...conversation, entries: entries.filter(({ id }) => needed.includes(id)) };
}
