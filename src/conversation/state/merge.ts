// Two tabs' copies of a conversation become one, in which no tab loses what only it knows.
import { equal } from '../../model/json/json.js';
import { isOpen, type CardState } from './card-state.js';
import { reduceCard, requestOf } from './card-reducer.js';
import {
  isCard,
  isUserMessage,
  lastMessage,
  replace,
  type CardEntry,
  type Conversation,
  type Entry,
} from './conversation.js';

/** Two empty tabs each start a conversation of their own. Begun this close together, they are meant as one. */
const SIMULTANEOUS_MS = 5000;

/** A message of the person's and all that follows it until their next, or what precedes their first. */
interface Passage {
  sentAt: number;
  changedAt: number;
  entries: Entry[];
  source: Conversation;
}

/** The result of a merge. */
export interface Merged {
  conversation: Conversation;
  /** It holds something that the other copy lacks, so the other tabs need to hear of it. */
  isAhead: boolean;
}

/** Notes that what follows the latest message has changed. */
export function stampLatestTurn(conversation: Conversation, now: number): Conversation {
  const message = lastMessage(conversation);
  if (!message) return conversation;
  return replace(conversation, { ...message, changedAt: Math.max(now, (message.changedAt ?? 0) + 1) });
}

/** Items by a key that both copies agree on. Equal names are told apart by their order. */
function keyed<Item>(items: Item[], nameOf: (item: Item) => string): Map<string, Item> {
  const counts = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const name = nameOf(item);
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [`${counts.get(name)} ${name}`, item];
    }),
  );
}

/** A copy that has lost its start may begin within a passage. Where the other has that whole, the rest is left out. */
function withoutRemnant({ id, entries }: Conversation, other: Conversation): readonly Entry[] {
  const [start, otherStart] = [entries.findIndex(isUserMessage), other.entries.findIndex(isUserMessage)];
  if (start <= 0 || otherStart < 0 || id !== other.id) return entries;
  const inPassages = new Map(other.entries.slice(otherStart).map((entry) => [entry.id, entry.type]));
  return entries.filter((entry, index) => index >= start || inPassages.get(entry.id) !== entry.type);
}

function passagesOf(source: Conversation, other: Conversation): Map<string, Passage> {
  const passages: (Passage & { name: string })[] = [{ name: '', sentAt: 0, changedAt: 0, entries: [], source }];
  for (const entry of withoutRemnant(source, other)) {
    if (isUserMessage(entry)) {
      const { messageId, text, sentAt = passages.at(-1)!.sentAt, changedAt = 0 } = entry;
      passages.push({ name: messageId ?? text, sentAt, changedAt, entries: [], source });
    }
    passages.at(-1)!.entries.push(entry);
  }
  return keyed(passages, ({ name }) => name);
}

const cardsOf = ({ entries }: Passage): Map<string, CardEntry> =>
  keyed(entries.filter(isCard), ({ confirmation }) => confirmation.request.id);

/** How far a card has come, most telling first. Of two decisions at once, an approval is the one that may have run. */
function progressOf({ attempts, rows, decision }: CardState): number[] {
  const reportedAt = Math.max(0, ...rows.map((row) => row.reportedAt ?? 0));
  return [attempts, reportedAt, Number(!decision || rows.some(({ approved }) => approved))];
}

/** Of two copies of a card, the one to show. An open card never changes under the person without a new look. */
function betterCard(mine: CardState, theirs: CardState, preferMine: boolean): CardState {
  const other = progressOf(theirs);
  const lead = progressOf(mine).reduce((found, step, index) => found || step - other[index]!, 0);
  if (lead ? lead > 0 : preferMine) return mine;
  if (!isOpen(theirs)) return theirs;
  const isUnchanged = isOpen(mine) && !lead && equal(requestOf(mine), requestOf(theirs));
  return isUnchanged ? mine : { ...theirs, revision: mine.revision + 1 };
}

function mergePassages(mine: Passage, theirs: Passage, theirsIsLater: boolean): Passage {
  const preferMine = mine.changedAt === theirs.changedAt ? !theirsIsLater : mine.changedAt > theirs.changedAt;
  const [myCards, theirCards] = [cardsOf(mine), cardsOf(theirs)];
  const [chosen, cards, others] = preferMine ? [mine, myCards, theirCards] : [theirs, theirCards, myCards];
  const better = new Map<Entry, Entry>();
  for (const [key, card] of cards) {
    if (!others.has(key)) continue;
    const confirmation = betterCard(myCards.get(key)!.confirmation, theirCards.get(key)!.confirmation, preferMine);
    if (confirmation !== card.confirmation) better.set(card, { ...card, confirmation });
  }
  // A plain row may have been taken over by a card, but a card is never dropped.
  const lacking = [...others].flatMap(([key, card]) => (cards.has(key) || card.confirmation.ungated ? [] : card));
  return { ...chosen, entries: [...chosen.entries.map((entry) => better.get(entry) ?? entry), ...lacking] };
}

/** One conversation of passages. Only its last card may wait, and an entry whose id is taken gets a fresh one. */
export function joined(passages: Pick<Passage, 'entries' | 'source'>[], nextId: number): Conversation {
  const { source } = passages.at(-1)!;
  const all = passages.flatMap((passage) => passage.entries);
  const last = all.findLast((entry) => isUserMessage(entry) || (isCard(entry) && !entry.confirmation.ungated));
  const start = all.length - passages.at(-1)!.entries.filter(({ id }) => id >= source.turnStart).length;
  let previous = -Infinity;
  const entries = all.map((entry): Entry => {
    const id = (previous = entry.id > previous ? entry.id : nextId++);
    if (!isCard(entry) || entry === last || !isOpen(entry.confirmation))
      return id === entry.id ? entry : { ...entry, id };
    const confirmation = reduceCard(entry.confirmation, { type: 'cancel', cause: 'superseded' }, Date.now());
    return { ...entry, id, confirmation };
  });
  return { ...source, entries, nextId, turnStart: entries[start]?.id ?? nextId };
}

function beganTogether(mine: Conversation, theirs: Conversation): boolean {
  const beginning = ({ entries }: Conversation): number =>
    entries.filter(isUserMessage).find(({ sentAt }) => sentAt)?.sentAt ?? NaN;
  return Math.abs(beginning(mine) - beginning(theirs)) < SIMULTANEOUS_MS;
}

/** Merges another tab's copy into this tab's. Where nothing else tells, the later of the two counts. */
export function mergeCopies(mine: Conversation, theirs: Conversation, theirsIsLater: boolean): Merged {
  const lead = (mine.openedAt ?? 0) - (theirs.openedAt ?? 0);
  if (lead) return { conversation: lead > 0 ? mine : theirs, isAhead: false };
  if (mine.replaces?.includes(theirs.id)) return { conversation: mine, isAhead: true };
  if (theirs.replaces?.includes(mine.id)) return { conversation: theirs, isAhead: false };
  if (mine.id !== theirs.id && !beganTogether(mine, theirs)) {
    return { conversation: theirsIsLater ? theirs : mine, isAhead: false };
  }

  const own = passagesOf(mine, theirs);
  const passages = passagesOf(theirs, mine);
  let isAhead = false;
  for (const [key, passage] of own) {
    const other = passages.get(key);
    isAhead ||= !other || passage.changedAt > other.changedAt;
    passages.set(key, other ? mergePassages(passage, other, theirsIsLater) : passage);
  }
  // Messages of the same millisecond go by their ids, so that every tab finds the same order.
  const idOf = ({ entries: [first] }: Passage): string => (first && isUserMessage(first) && first.messageId) || '';
  const ordered = [...passages.values()].sort(
    (a, b) => a.sentAt - b.sentAt || (idOf(a) && idOf(b) ? (idOf(a) < idOf(b) ? -1 : 1) : 0),
  );
  const conversation = joined(ordered, Math.max(mine.nextId, theirs.nextId));
  return { conversation: equal(conversation, mine) ? mine : conversation, isAhead };
}
