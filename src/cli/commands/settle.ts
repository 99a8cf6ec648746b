import { stringify } from '../../core.js';
import { settle, sweep, type CallFilter, type CallRecord } from '../../server.js';
import { entryOf } from '../audit/entry.js';
import { scopeOf } from '../audit/filter.js';
import type { Flags } from '../command.js';
import type { Database } from '../database/open.js';
import { visitLedger } from '../database/visit.js';
import { StartError } from '../start-error.js';

type Call = Pick<CallRecord, 'user' | 'conversationId' | 'id'>;

/** A model may give the same id to calls of several conversations. */
async function find(ledger: Database['ledger'], id: string, scope: CallFilter): Promise<Call> {
  const { user, conversationId } = scope;
  if (user !== undefined && conversationId !== undefined) return { user, conversationId, id };
  // The calls of a server that has died are still on record as running.
  await sweep(ledger);
  const [call, ...others] = (await ledger.listCalls({ ...scope, status: 'unknown' })).filter((each) => each.id === id);
  if (!call) throw new StartError(`No unknown call has the id "${id}". "audit FILE --status unknown" lists them.`);
  if (others.length) throw new StartError(`Several unknown calls have the id "${id}": add --user and --conversation.`);
  return call;
}

export function run(file: string, flags: Flags): Promise<void> {
  const { call: id, as: status, by, note } = flags as Record<string, string | undefined>;
  if (!id?.trim()) throw new StartError('settle needs --call ID. "audit FILE --status unknown" lists the ids.');
  if (status !== 'succeeded' && status !== 'failed') {
    throw new StartError('settle needs --as succeeded, if the call took effect, or --as failed, if it did not.');
  }
  if (!by?.trim()) throw new StartError('settle needs --by NAME, which records who checked the call.');
  const scope = scopeOf(flags);
  return visitLedger(file, async (ledger) => {
    const record = await settle(ledger, await find(ledger, id.trim(), scope), { status, by, note });
    console.log(stringify(entryOf(record)));
  });
}
