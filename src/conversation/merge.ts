// Whose copy of a conversation wins: the later one, except that no tab loses what only it knows.
import { equal } from '../model/json.js';
import { supersede } from './card-events.js';
import { isOpen, type Confirmation } from './confirmation.js';
import { requestOf } from './confirmation-reducer.js';
import { isCard, type Conversation } from './conversation.js';

const lastReport = ({ rows }: Confirmation): number => Math.max(0, ...rows.map((row) => row.reportedAt ?? 0));

/** Of two copies of a card, the one to show. An open card never changes under the person without a new look. */
function betterCard(mine: Confirmation, theirs: Confirmation): Confirmation {
  if (mine.request.id !== theirs.request.id) return theirs;
  if (mine.attempts > theirs.attempts || lastReport(mine) > lastReport(theirs)) return mine;
  if (!isOpen(theirs)) return theirs;
  const isUnchanged = isOpen(mine) && mine.attempts === theirs.attempts && equal(requestOf(mine), requestOf(theirs));
  return isUnchanged ? mine : { ...theirs, revision: mine.revision + 1 };
}

/** Another tab's later copy, with this tab's own ticks, edits and results kept. */
export function follow(mine: Conversation, theirs: Conversation): Conversation {
  const known = new Map(mine.id === theirs.id ? mine.entries.filter(isCard).map((card) => [card.id, card]) : []);
  const entries = theirs.entries.map((entry) => {
    const own = known.get(entry.id);
    return own && isCard(entry) ? { ...entry, confirmation: betterCard(own.confirmation, entry.confirmation) } : entry;
  });
  return { ...theirs, entries };
}

/** Where the person wrote in another tab during this tab's turn: this turn, and then all that they did there. */
export function interleave(mine: Conversation, theirs: Conversation): Conversation | undefined {
  if (mine.id !== theirs.id) return theirs;
  const fork = theirs.entries.findIndex(
    (entry) => entry.type === 'user' && entry.id >= mine.turnStart && !mine.entries.some((own) => equal(own, entry)),
  );
  if (fork < 0) return undefined;
  const { id } = theirs.entries[fork]!;
  // Ids must keep growing, so this turn's later entries take the fractions just below the fork.
  const own = supersede(mine, Date.now()).entries.map((entry) =>
    entry.id < id ? entry : { ...entry, id: id - 1 / (entry.id - id + 2) },
  );
  return { ...theirs, entries: [...own, ...theirs.entries.slice(fork)] };
}
