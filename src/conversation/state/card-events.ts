import { withCatalog, type CheckedCatalog } from '../../model/request/catalog.js';
import { checkRequest } from '../../model/request/check-request.js';
import { STATUSES } from '../../model/request/decision.js';
import { equal, type JsonObject } from '../../model/json/json.js';
import type { Call, CheckedRequest } from '../../model/request/request.js';
import type { Capabilities, TransportEvent } from '../../model/transport.js';
import { hasEnded, PHASES } from '../../model/request/status.js';
import { correctsOperator, isOpen, isUndecided, isUnderway, proposedValue, type CallState } from './card-state.js';
import { openCard, reduceCard, requestOf, isSameCall, type CardAction } from './card-reducer.js';
import {
  append,
  findCard,
  isCard,
  isUserMessage,
  pendingCard,
  replace,
  turnEntries,
  type CardEntry,
  type Conversation,
} from './conversation.js';

type EventOf<Type> = Extract<TransportEvent, { type: Type }>;

/** What a reducer needs from outside, handed in so that it stays pure. */
export interface ReducerContext {
  now: number;
  catalog?: CheckedCatalog;
}

/** Gives the rows of a call that asked again the status of its latest row, once that is decided. */
function shareEndings(conversation: Conversation, { id, confirmation }: CardEntry): Conversation {
  const latest = new Map(confirmation.rows.map((row) => [row.call.id, row]));
  const share = (row: CallState): CallState => {
    const later = row.askedAgain ? latest.get(row.call.id) : undefined;
    const status = later && (isUndecided(later) ? 'confirmed' : later.status);
    return status && status !== row.status ? { ...row, status, prose: later.prose } : row;
  };
  const start = conversation.entries.findLast((entry) => entry.id < id && isUserMessage(entry))?.id ?? -1;
  const entries = conversation.entries.map((entry) => {
    if (!isCard(entry) || entry.id >= id || entry.id < start) return entry;
    const { rows } = entry.confirmation;
    const isChanged = rows.some((row) => share(row) !== row);
    return isChanged ? { ...entry, confirmation: { ...entry.confirmation, rows: rows.map(share) } } : entry;
  });
  return { ...conversation, entries };
}

export function updateCard(conversation: Conversation, id: number, action: CardAction, now: number): Conversation {
  const card = findCard(conversation, id);
  const confirmation = card && reduceCard(card.confirmation, action, now);
  if (!confirmation || confirmation === card.confirmation) return conversation;
  const updated = { ...card, confirmation };
  return shareEndings(replace(conversation, updated), updated);
}

/** The cards that an event can be about: those of this turn, and those with a call still underway. */
function liveCards({ entries, turnStart }: Conversation): CardEntry[] {
  return entries.filter(isCard).filter(({ id, confirmation }) => id >= turnStart || confirmation.rows.some(isUnderway));
}

/** The latest row that matches, with its card. */
export function findRow(
  cards: CardEntry[],
  matches: (row: CallState, card: CardEntry) => boolean,
): [CardEntry, CallState] | [] {
  for (const card of cards.toReversed()) {
    const row = card.confirmation.rows.find((candidate) => matches(candidate, card));
    if (row) return [card, row];
  }
  return [];
}

/** Some models number their calls anew in each step. Once a call is over, another name or other arguments are another call. */
function hasFreedId({ call, status, edits }: CallState, { name, config }: EventOf<'call'>): boolean {
  const isOver = hasEnded({ status }) || PHASES[status] === 'unapproved';
  return isOver && !(call.name === name && (!config || equal(call.config, config) || equal(edits, config)));
}

/** Shows a call that the model makes. It stays a plain row unless a request takes it over. */
export function onCall(
  conversation: Conversation,
  event: EventOf<'call'>,
  { now, catalog }: ReducerContext,
): Conversation {
  const { id, name, config, delta = '' } = event;
  const [card, known] = findRow(liveCards(conversation), (row) => row.call.id === id && !hasFreedId(row, event));
  if (card && !(card.confirmation.ungated && ['preparing', 'queued'].includes(known!.status))) return conversation;
  if (known?.status === 'queued' && !config) return conversation;

  const { title = known?.call.title, formats = known?.call.formats } = event;
  const request = withCatalog(checkRequest({ id, tools: [{ id, name, config, title, formats }] }), catalog);
  const opened = openCard(request, {}, now);
  const call = request.calls[0] ?? { key: name, name, id };
  const row: CallState = config
    ? { call, selected: true, status: 'queued' }
    : { call, selected: true, status: 'preparing', text: (known?.text ?? '') + delta };
  const confirmation = { ...opened, rows: [row], ungated: true };
  return card ? replace(conversation, { ...card, confirmation }) : append(conversation, { type: 'card', confirmation });
}

/** Removes the plain rows of calls that a card now shows, and ends the wait of earlier cards that asked about them. */
function takeOverRows(conversation: Conversation, ids: Set<string | undefined>): Conversation {
  const isTaken = ({ call, status }: CallState): boolean =>
    call.id !== undefined && ids.has(call.id) && !hasEnded({ status });
  const live = new Set(liveCards(conversation));
  const entries = conversation.entries.flatMap((entry) => {
    if (!isCard(entry) || !live.has(entry) || !entry.confirmation.rows.some(isTaken)) return entry;
    if (entry.confirmation.ungated) return [];
    const rows = entry.confirmation.rows.map((row): CallState => {
      return row.approved && isTaken(row)
        ? { ...row, status: 'confirmed', acknowledged: true, askedAgain: true, progress: undefined }
        : row;
    });
    return { ...entry, confirmation: { ...entry.confirmation, rows } };
  });
  return { ...conversation, entries };
}

/** Shows a request. A repeat changes nothing, a change is reviewed again, and another request supersedes the open one. */
export function onRequest(
  conversation: Conversation,
  source: CheckedRequest,
  capabilities: Capabilities,
  { now, catalog }: ReducerContext,
): Conversation {
  const request = withCatalog(source, catalog);
  const ids = new Set([...source.calls.map(({ id }) => id), ...(source.callIds ?? [])]);
  const cards = turnEntries(conversation).filter(isCard);
  const same = cards.findLast(({ confirmation }) => !confirmation.ungated && confirmation.request.id === request.id);
  const ran = cards
    .flatMap(({ confirmation }) => confirmation.rows)
    .filter((row) => row.approved && row.status === 'succeeded');
  const isReplay = (call: Call): boolean => call.id !== undefined && ran.some((row) => isSameCall(row.call, call));
  if (same && equal(requestOf(same.confirmation), request)) return conversation;
  if (source.calls.length && source.calls.every(isReplay)) return conversation;

  const revised = same && isOpen(same.confirmation) ? same : undefined;
  const confirmation = openCard(request, capabilities, now, revised?.confirmation);
  const card = { type: 'card' as const, confirmation, source: equal(source, request) ? undefined : source };
  if (revised) return replace(takeOverRows(conversation, ids), { ...card, id: revised.id });
  return append(takeOverRows(supersede(conversation, now), ids), card);
}

/** Cancels the pending card, if there is one. */
export function supersede(conversation: Conversation, now: number): Conversation {
  const pending = pendingCard(conversation);
  return pending ? updateCard(conversation, pending.id, { type: 'cancel', cause: 'superseded' }, now) : conversation;
}

/** Drops what the person chose here for a call, since a decision that was made somewhere else came first. */
function overruled(card: CardEntry, row: CallState, { config }: { config?: JsonObject }): CardEntry {
  const { confirmation } = card;
  const edits = equal(config, proposedValue(row)) ? undefined : config;
  const rows = confirmation.rows.map((each) => (each === row ? { ...row, edits, approved: undefined } : each));
  const decision = confirmation.decision && { at: confirmation.decision.at, elsewhere: true };
  return { ...card, confirmation: { ...confirmation, rows, decision, reason: '' } };
}

/** Records news of a call on the latest row that shows it. */
export function onOutcome(
  conversation: Conversation,
  event: EventOf<'outcome'>,
  { now }: ReducerContext,
): Conversation {
  const { callId, key, status, elsewhere } = event;
  const [card, row] = findRow(conversation.entries.filter(isCard), ({ call }, { id }) =>
    callId === undefined ? call.key === key && id === conversation.turnStart : call.id === callId,
  );
  if (!card || !row || !STATUSES.includes(status) || status === 'pending' || status === 'preparing')
    return conversation;
  // A late or repeated event cannot undo a result, but word that a call did run is never dropped.
  const isNews = (status === 'succeeded' && row.status !== status) || correctsOperator(event, row);
  if (hasEnded(row) && !isNews) return conversation;
  if (status === 'awaiting' && row.approval && row.status !== status) return conversation;
  // An earlier attempt of this tab's may be the very decision that came first.
  const told = elsewhere && !row.mayHaveRun ? replace(conversation, overruled(card, row, elsewhere)) : conversation;
  return updateCard(told, card.id, { type: 'report', key: row.call.key, report: event }, now);
}
