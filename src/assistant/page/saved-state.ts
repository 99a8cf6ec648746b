import * as z from 'zod/mini';
import { check, matching } from '../../model/check.js';
import { labelOf } from '../../model/files.js';
import { valueAt, isObject, type Json } from '../../model/json/json.js';
import type { Message } from '../../model/messages.js';
import type { Turn } from '../../model/transport.js';
import type { LedgerSnapshot } from '../calls/memory-ledger.js';
import { readCallRecord, readMessage, readProposedCall } from '../calls/stored.js';
import type { Batch } from '../calls/turn-context.js';
import type { BackendRequest } from './merge-requests.js';

/** What is kept between turns, around the inner transport's own state. */
export interface PageState {
  pageTools: 1;
  inner?: Json;
  ledger?: LedgerSnapshot;
  /** The last batch of page calls. */
  batch?: Batch;
  /** The backend has not yet taken the results of that batch. */
  owed?: boolean;
  /** The card that shows page calls, and the backend's own request where it shares that card. */
  card?: { id: string; requestId: string; gate?: BackendRequest };
}

const stateSchema = z.object({
  batch: z.optional(
    z.object({ id: z.string(), calls: z.array(z.unknown()), context: z.optional(matching<Json>(() => true, 'JSON')) }),
  ),
  owed: z.optional(z.boolean()),
  card: z.optional(
    z.object({
      id: z.string(),
      requestId: z.string(),
      gate: z.optional(matching<BackendRequest>(isBackendRequest, 'a request')),
    }),
  ),
});

function isBackendRequest(value: unknown): boolean {
  return (
    isObject(value) && typeof value.id === 'string' && Array.isArray(valueAt(value, ['event', 'request', 'tools']))
  );
}

/** The ledger in a saved state, or nothing where another transport saved that state. */
export function readSnapshot(saved: Json | undefined): LedgerSnapshot | undefined {
  if (!isObject(saved) || !Array.isArray(saved.calls) || !Array.isArray(saved.messages)) return undefined;
  return { calls: saved.calls.map(readCallRecord), messages: saved.messages.map(readMessage) };
}

function withoutBytes(message: Message): Message {
  if (message.role === 'user' && message.files) return { ...message, files: undefined };
  if (message.role !== 'assistant' || !message.extras) return message;
  return { ...message, extras: message.extras.map((extra) => (extra.type === 'file' ? labelOf(extra) : extra)) };
}

/** A ledger as web storage may hold it. The page's own copy keeps the files until a reload. */
export function withoutFiles(snapshot: LedgerSnapshot): LedgerSnapshot {
  return { ...snapshot, messages: snapshot.messages.map(withoutBytes) };
}

/** A state that was saved before the chat had page tools is all the inner transport's. */
export function readPageState(saved: Json | undefined): PageState {
  if (!isObject(saved) || saved.pageTools !== 1) return { pageTools: 1, inner: saved };
  const { batch, owed, card } = check(stateSchema, saved, 'state');
  return {
    pageTools: 1,
    inner: saved.inner,
    ledger: readSnapshot(saved.ledger),
    batch: batch && { ...batch, calls: batch.calls.map(readProposedCall) },
    owed,
    card,
  };
}

/** These hold only JSON, which TypeScript cannot tell of an interface. */
export function saveState(turn: Turn, state: LedgerSnapshot | PageState): void {
  const copy: object = { ...state };
  turn.saveState(copy as Json);
}
