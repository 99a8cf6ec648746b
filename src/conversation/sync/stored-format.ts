import * as z from 'zod/mini';
import { check, matching } from '../../model/check.js';
import { fingerprint } from '../../model/id.js';
import { isObject } from '../../model/json/json.js';
import { parseJson } from '../../model/json/parse-json.js';
import type { Conversation, Entry } from '../state/conversation.js';

/** The version of what is written to storage and to other tabs. A change of shape needs a new one, and a migration. */
export const VERSION = 1;

/** A conversation, with a time that tells which of two tabs' copies is the later. */
export interface StoredConversation {
  clock: number;
  conversation: Conversation;
  /** It is stored under a key that names its transport, if that has an id. The first release's keys named none. */
  keyed?: boolean;
  /** The fingerprints of the parts that hold a long conversation's earlier entries. */
  parts?: string[];
}

// Built when first needed, which on a first visit is never.
const cardSchema = z.lazy(() =>
  z.object({
    request: z.object({ id: z.string() }),
    rows: z.array(z.object({ call: z.object({ key: z.string(), name: z.string() }), status: z.string() })),
    capabilities: z.object({}),
    askedAt: z.number(),
    revision: z.number(),
    attempts: z.number(),
    reason: z.string(),
  }),
);

function isEntry(entry: unknown): boolean {
  if (!isObject(entry) || typeof entry.id !== 'number') return false;
  if (entry.type === 'card') return z.safeParse(cardSchema, entry.confirmation).success;
  if (entry.type === 'file') return isObject(entry.file);
  if (entry.type === 'error') return isObject(entry.note);
  return entry.type === 'source' || entry.type === 'answer' || typeof entry.text === 'string';
}

const entriesSchema = z.array(matching<Entry>(isEntry, 'an entry'));

const snapshotSchema = z.lazy(() =>
  z.object({
    version: matching((version) => version === VERSION, String(VERSION)),
    clock: z.number(),
    parts: z.optional(z.array(z.string())),
    conversation: z.object({
      id: z.string(),
      entries: entriesSchema,
      nextId: z.number(),
      turnStart: z.number(),
    }),
  }),
);

export const partKey = (key: string, index: number): string => `${key}:part:${index}`;

/**
 * Throws where the text is damaged, or comes from a later release.
 * A part that is missing or is not the one listed is left out, with all that precede it.
 */
export function readSnapshot(text: string, partAt?: (index: number) => string | null | undefined): StoredConversation {
  const parsed: unknown = parseJson(text);
  check(snapshotSchema, parsed, 'stored');
  const { parts = [], conversation, ...stored } = parsed as StoredConversation;
  const texts = parts.map((_, index) => partAt?.(index) ?? '');
  const earlier = texts
    .slice(texts.findLastIndex((part, index) => fingerprint(part) !== parts[index]) + 1)
    .flatMap((part) => check(entriesSchema, parseJson(part), 'stored'));
  return { ...stored, conversation: { ...conversation, entries: [...earlier, ...conversation.entries] } };
}
