// Adds what happened on another device to this one's copy of a conversation, and keeps all that only this one knows.
import { equal } from '../../model/json/json.js';
import { isFinal, isWaiting, PHASES } from '../../model/request/status.js';
import { correctsOperator, isOpen, type CallState } from '../state/card-state.js';
import {
  isCard,
  isUserMessage,
  lastMessage,
  pendingCard,
  type Conversation,
  type Entry,
  type TextEntry,
} from '../state/conversation.js';
import { joined } from '../state/merge.js';

/** A message of the person's and all that follows it until their next, or what precedes their first. */
type Episode = Entry[];

function episodesOf({ entries }: Conversation): Episode[] {
  const episodes: Episode[] = [[]];
  for (const entry of entries) {
    if (isUserMessage(entry)) episodes.push([]);
    episodes.at(-1)!.push(entry);
  }
  return episodes;
}

const messageOf = (episode: Episode): TextEntry | undefined => episode.find(isUserMessage);
const rowsOf = (entries: Entry[]): CallState[] =>
  entries.filter(isCard).flatMap(({ confirmation }) => confirmation.rows);
const answerCount = (episode: Episode): number =>
  episode.filter(({ type }) => type === 'assistant' || type === 'answer').length;

/** Whether the backend's row says more than this copy's. One that was read a moment too early says less. */
function isAhead(told: CallState, mine: CallState | undefined): boolean {
  if (!mine || correctsOperator(told, mine)) return true;
  if (isWaiting(told)) {
    const isAnotherQuestion = told.call.hint !== mine.call.hint || !equal(told.call.payload, mine.call.payload);
    // A call whose card never came here is still a plain row.
    return isWaiting(mine) ? isAnotherQuestion : !isFinal(mine) || (mine.status === 'unknown' && !mine.approved);
  }
  if (told.status === mine.status || (mine.approval && isFinal(mine) && !isFinal(told))) return false;
  if (told.status === 'unknown') return isWaiting(mine) && !!told.approved;
  return !isFinal(mine) || mine.status === 'unknown' || (!!told.approved && PHASES[mine.status] === 'unapproved');
}

function hasNewsOfCalls(told: Entry[], mine: Episode): boolean {
  const known = new Map(rowsOf(mine).map((row) => [row.call.id, row]));
  const latest = new Map(rowsOf(told).map((row) => [row.call.id, row]));
  return [...latest].some(([id, row]) => id !== undefined && isAhead(row, known.get(id)));
}

function isSameEntry(a: Entry, b: Entry): boolean {
  const idsOf = (entry: Entry): unknown[] => rowsOf([entry]).map(({ call }) => call.id ?? call.key);
  return a.type === b.type && ('text' in a && 'text' in b ? a.text === b.text : isCard(a) && equal(idsOf(a), idsOf(b)));
}

/** An entry with no id gets a fresh one when the episodes are joined. */
const unnumbered = (entry: Entry): Entry => ({ ...entry, id: NaN });

/** This copy's episode, unless the backend's says more. What the two share then keeps its id, and so its place on screen. */
function updated(mine: Episode, told: Episode): Episode {
  if (answerCount(told) <= answerCount(mine) && !hasNewsOfCalls(told, mine)) return mine;
  const unused = [...mine];
  return told.map((entry): Entry => {
    const index = unused.findIndex((other) => isSameEntry(entry, other));
    const same = index < 0 ? undefined : unused.splice(index, 1)[0];
    if (!same) return unnumbered(entry);
    if (isUserMessage(same)) return { ...same, unanswered: undefined };
    if (!isCard(same) || !isCard(entry) || !hasNewsOfCalls([entry], mine)) return same;
    // A card that changes under the person must be looked at again.
    return { ...entry, id: same.id, confirmation: { ...entry.confirmation, revision: same.confirmation.revision + 1 } };
  });
}

/** Where an episode of the backend's is among this copy's. Not every backend keeps the ids that messages came with. */
function positionOf(told: Episode, mine: Episode[]): number {
  const { messageId, text } = messageOf(told) ?? {};
  const byId = mine.findIndex((episode) => messageOf(episode)?.messageId === messageId);
  return byId < 0 ? mine.findIndex((episode) => messageOf(episode)?.text === text) : byId;
}

/** Gives the messages from elsewhere times that keep this order when tabs merge. */
function inOrder(entries: Entry[]): Entry[] {
  let sentAt = 0;
  return entries.map((entry) => {
    if (!isUserMessage(entry)) return entry;
    sentAt = Math.max(sentAt + 1, entry.sentAt ?? 0);
    return sentAt === entry.sentAt ? entry : { ...entry, sentAt };
  });
}

/** This copy with all that the backend's adds to it, or the very same object if that is nothing. */
export function withNews(mine: Conversation, told: Conversation): Conversation {
  const own = episodesOf(mine);
  const left = [...own];
  const episodes: Episode[] = [];
  for (const episode of episodesOf(told)) {
    const position = positionOf(episode, left);
    if (position < 0) episodes.push(episode.map(unnumbered));
    else episodes.push(...left.splice(0, position), updated(left.shift()!, episode));
  }
  const isNew = (episode: Episode): boolean => !own.includes(episode);
  if (!episodes.some(isNew)) return mine;
  // What never reached the backend must not come after a card that waits, or that could not be decided.
  const last = episodes.at(-1)!;
  const waits = isNew(last) && last.some((entry) => isCard(entry) && isOpen(entry.confirmation));
  episodes.splice(episodes.length - Number(waits), 0, ...left);

  const merged = joined([{ entries: inOrder(episodes.flat()), source: mine }], mine.nextId);
  // A waiting card can be answered only with the state that came with its request.
  const requestOf = (copy: Conversation): unknown => pendingCard(copy)?.confirmation.request;
  const isMine = requestOf(merged) ? requestOf(merged) === requestOf(mine) : !isNew(last);
  return { ...merged, turnStart: lastMessage(merged)?.id ?? 0, transportState: (isMine ? mine : told).transportState };
}
