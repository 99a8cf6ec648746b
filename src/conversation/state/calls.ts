// A conversation's calls as its host knows them.
import type { Json, JsonObject } from '../../model/json/json.js';
import { parseJson } from '../../model/json/parse-json.js';
import { copyJson } from '../../model/json/to-json.js';
import type { CallStatus } from '../../model/request/decision.js';
import type { Call } from '../../model/request/request.js';
import { currentValues, type CallState } from './card-state.js';
import { isCard, isUserMessage, type Conversation, type Entry, type TextEntry } from './conversation.js';
import { maskedEdits } from './secret-edits.js';

/** One call of a conversation, whether or not the user was asked about it. */
export interface ChatCall<Output = Json> {
  /** Names the call within its card. */
  key: string;
  /** The backend's id for the call, which another call may have too. */
  id?: string;
  name: string;
  /** The arguments, with the user's edits. A secret that they typed is masked. */
  args: JsonObject;
  status: CallStatus;
  /** The result, once the call has succeeded: an object or a list where it is one, and otherwise its text. */
  output?: Output;
  /** A child of the chat with this `slot` is shown in place of the result. No other call has it. */
  slot: string;
}

const knownSlots = new WeakMap<Conversation, Map<CallState, string>>();
const knownLabels = new WeakMap<Call, string>();

/** A model chooses a call's name and id, and a host may put the slot in a selector. */
const plain = (text: string): string => text.replace(/[^\w-]/g, '_');

function labelOf(call: Call): string {
  if (!knownLabels.has(call)) knownLabels.set(call, plain(`${call.name}-${call.id ?? call.key}`));
  return knownLabels.get(call)!;
}

const namesSlots = (entry: Entry): entry is TextEntry => isUserMessage(entry) && !!entry.messageId;

/**
 * The slot of each row, from the last message that precedes an index. It is named after the message that led to the
 * call, since an entry's own id changes when a card takes over a plain row, when tabs merge, and when the conversation
 * is opened from history.
 */
function slotsFrom(conversation: Conversation, index: number): Map<CallState, string> {
  const { entries } = conversation;
  const start = entries.findLastIndex((entry, at) => at < index && namesSlots(entry));
  const slots = new Map<CallState, string>();
  const counts = new Map<string, number>();
  const prefixOf = (messageId = ''): string => plain(`result-${conversation.id}-${messageId}`);
  let prefix = prefixOf();
  for (const entry of entries.slice(Math.max(start, 0))) {
    if (namesSlots(entry)) {
      prefix = prefixOf(entry.messageId);
      counts.clear();
    }
    for (const row of isCard(entry) ? entry.confirmation.rows : []) {
      const label = labelOf(row.call);
      const count = counts.get(label) ?? 0;
      // A call that asked again goes on in a later row.
      if (!row.askedAgain) counts.set(label, count + 1);
      slots.set(row, `${prefix}-${label}-${count}`);
    }
  }
  return slots;
}

/** It looks from the end, so the latest rows cost the same in a conversation of any length. */
export function slotOf(conversation: Conversation, row: CallState): string {
  if (!knownSlots.get(conversation)?.has(row)) {
    const index = conversation.entries.findLastIndex((entry) => isCard(entry) && entry.confirmation.rows.includes(row));
    knownSlots.set(conversation, slotsFrom(conversation, index));
  }
  return knownSlots.get(conversation)!.get(row)!;
}

/** Whether a host may draw a row's result. Why a call did not succeed is always told by the widget. */
export const hasResult = ({ status, askedAgain }: CallState): boolean => status === 'succeeded' && !askedAgain;

function outputOf(text: string): Json {
  try {
    return /^\s*[[{]/.test(text) ? parseJson(text) : text;
  } catch {
    return text;
  }
}

/** A copy, so that nothing which the host does to it reaches the card. */
export function callOf(row: CallState, slot: string): ChatCall {
  const { key, id, name } = row.call;
  const { status } = row;
  const text = row.data ?? row.text;
  const { config: args = {} } = currentValues({ ...row, edits: maskedEdits(row) ?? row.edits });
  const output = hasResult(row) && text !== undefined && { output: outputOf(text) };
  return copyJson({ key, ...(id !== undefined && { id }), name, args, status, ...output, slot }, true);
}

/** The latest row of each call, with its slot, oldest first. It starts at the last message before the index `from`. */
export function callRowsOf(conversation: Conversation, from = 0): [CallState, string][] {
  return [...slotsFrom(conversation, from)].filter(([row]) => !row.askedAgain);
}

export function callsOf(conversation: Conversation): ChatCall[] {
  return callRowsOf(conversation).map(([row, slot]) => callOf(row, slot));
}
