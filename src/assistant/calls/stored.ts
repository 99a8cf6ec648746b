// Reads what was stored of a ledger. Only what the code relies on is checked, and every other field is kept as it is,
// so that what another release wrote opens whole.
import * as z from 'zod/mini';
import { check, matching } from '../../model/check.js';
import { isObject } from '../../model/json/json.js';
import type { Message, ProposedCall } from '../../model/messages.js';
import type { CallRecord } from './ledger.js';

const object = matching(isObject, 'an object');
const callSchema = z.object({ id: z.string(), name: z.string(), args: object });
const recordSchema = z.object({
  id: z.string(),
  name: z.string(),
  version: z.number(),
  status: z.string(),
  trail: z.array(object),
  args: object,
});

const roleSchema = z.object({ role: z.enum(['user', 'assistant', 'tool']) });
const MESSAGE_SCHEMAS: Record<Message['role'], z.ZodMiniType> = {
  user: z.object({ id: z.string(), text: z.string() }),
  assistant: z.object({ id: z.string(), text: z.string(), calls: z.array(callSchema) }),
  tool: z.object({ results: z.array(z.object({ block: object })) }),
};

/** A damaged record throws, and is not passed over: a call that is not on record could run again. */
export function readCallRecord(stored: unknown): CallRecord {
  check(recordSchema, stored, 'ledger.call');
  return stored as CallRecord;
}

export function readProposedCall(stored: unknown): ProposedCall {
  check(callSchema, stored, 'ledger.call');
  return stored as ProposedCall;
}

export function readMessage(stored: unknown): Message {
  const { role } = check(roleSchema, stored, 'ledger.message');
  check(MESSAGE_SCHEMAS[role], stored, 'ledger.message');
  return stored as Message;
}
