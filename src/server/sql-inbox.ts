import type { InboxEntry, InboxFilter, Ledger } from '../assistant/calls/ledger.js';
import type { Query } from './sql-client.js';
import { unpackRecord } from './sql-packing.js';
import { escaped } from './sql-words.js';

/** It reads one page of an index for each role, and then only the calls that it gives. */
export const INBOX_PAGE = `SELECT rank || '_' || tie AS cursor,
    (SELECT record FROM tool_confirmation_calls WHERE position = page.call) AS json
  FROM (
    SELECT DISTINCT rank, tie, call
    FROM unnest($1::text[]) AS wanted, tool_confirmation_inbox_page(wanted, $2, $3, $4, $5)
    ORDER BY rank, tie LIMIT $5
  ) AS page ORDER BY rank, tie`;

const BIGINT_LIMIT = 2n ** 63n;
const START = `${-BIGINT_LIMIT}_0`;

/** A cursor may have been to a browser. It is a time and a hash, so it tells nothing of other calls. */
function placeOf(cursor: string): string[] {
  const place = /^(-?\d{1,19})_(-?\d{1,19})$/.exec(cursor)?.slice(1);
  if (place?.map(BigInt).every((part) => part >= -BIGINT_LIMIT && part < BIGINT_LIMIT)) return place;
  throw new TypeError('after must be the cursor of an entry.');
}

export function inbox(query: Query): Pick<Ledger, 'listAwaiting' | 'listDecided'> {
  async function list(awaits: boolean, { roles, limit, after = START }: InboxFilter): Promise<InboxEntry[]> {
    const values = [roles.map(escaped), awaits, ...placeOf(after), limit];
    const rows = await query<Record<'cursor' | 'json', string>>(INBOX_PAGE, values);
    return rows.map(({ cursor, json }) => ({ record: unpackRecord(json), cursor }));
  }
  return { listAwaiting: (filter) => list(true, filter), listDecided: (filter) => list(false, filter) };
}
