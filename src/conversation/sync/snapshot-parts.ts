// A long conversation's earlier entries seldom change. They are written in parts, so that a save costs only the rest.
import { fingerprint } from '../../model/id.js';
import { stringify } from '../../model/json/json.js';
import { isUserMessage, type Conversation, type Entry } from '../state/conversation.js';
import type { StoredConversation } from './stored-format.js';
import { storable, writeSnapshot } from './write-snapshot.js';

const PART_SIZE = 40;
/** The fewest entries that stay in the snapshot itself. So do the person's last message and all that follows it. */
const KEPT_ENTRIES = 20;

interface WrittenPart {
  entries: Entry[];
  /** A JSON list. */
  text: string;
  fingerprint: string;
}

/** A snapshot as it is stored. */
export interface SplitSnapshot {
  /** A snapshot of the latest entries, which lists the parts. */
  head: string;
  parts: string[];
}

/** Each by its first entry. Entries never change, so a part with the same ones has the same text. */
const knownParts = new WeakMap<Entry, WrittenPart>();

function partOf(conversation: Conversation, index: number): WrittenPart {
  const entries = conversation.entries.slice(index * PART_SIZE, (index + 1) * PART_SIZE);
  const known = knownParts.get(entries[0]!);
  if (known?.entries.every((entry, at) => entry === entries[at])) return known;
  const text = stringify(storable({ ...conversation, entries }).entries);
  const part = { entries, text, fingerprint: fingerprint(text) };
  knownParts.set(entries[0]!, part);
  return part;
}

function partsOf(conversation: Conversation): WrittenPart[] {
  const { entries } = conversation;
  const earlier = Math.min(entries.length - KEPT_ENTRIES, entries.findLastIndex(isUserMessage));
  return Array.from({ length: earlier / PART_SIZE }, (_, index) => partOf(conversation, index));
}

/** With `fingerprints`, which the head lists too. */
export function splitSnapshot({ clock, conversation }: StoredConversation): SplitSnapshot & { fingerprints: string[] } {
  const { entries, ...rest } = conversation;
  const parts = partsOf(conversation);
  const fingerprints = parts.map((part) => part.fingerprint);
  const latest = { entries: entries.slice(parts.length * PART_SIZE), ...rest };
  const head = writeSnapshot({ clock, parts: parts.length ? fingerprints : undefined, conversation: latest });
  return { head, parts: parts.map(({ text }) => text), fingerprints };
}

/** The parts with these fingerprints, if a conversation starts with them. */
export function partsNamed(conversation: Conversation, fingerprints: string[]): string[] | undefined {
  if (conversation.entries.length < fingerprints.length * PART_SIZE) return undefined;
  const parts = fingerprints.map((_, index) => partOf(conversation, index));
  return parts.every((part, index) => part.fingerprint === fingerprints[index])
    ? parts.map(({ text }) => text)
    : undefined;
}

/** One text again, for another tab, which may run an earlier release. The head's conversation starts with its entries. */
export function wholeSnapshot({ head, parts }: SplitSnapshot): string {
  return head.replace('"entries":[', (opening) => opening + parts.map((part) => `${part.slice(1, -1)},`).join(''));
}
