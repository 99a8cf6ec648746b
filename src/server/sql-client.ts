import { erased } from './owner.js';
import { pause } from './pause.js';
import { ERASED } from './sql-words.js';

/** What the ledger needs of a database client. A PGlite instance and a `pg` pool both fit. */
export interface SqlClient {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

/** A statement's rows. Each statement is a transaction of its own. */
export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

/** A serialization failure and a deadlock: nothing was written, and another transaction got on. */
const CONFLICTS: unknown[] = ['40001', '40P01'];
const MAX_ATTEMPTS = 200;
const LONGEST_PAUSE_MS = 50;

export const sqlStateOf = (error: unknown): unknown => (error as { code?: unknown } | null)?.code;

/** Whether a conditional write stored a row. One to an erased conversation throws. */
export async function written(rows: Promise<unknown[]>): Promise<boolean> {
  try {
    return (await rows).length > 0;
  } catch (error) {
    throw sqlStateOf(error) === ERASED ? erased() : error;
  }
}

/** A pool drops an idle connection that breaks, and makes a new one. Only the event would end the process. */
function ignoreIdleError(): void {}

interface Emitter {
  on?(event: 'error', listener: () => void): unknown;
  off?(event: 'error', listener: () => void): unknown;
}

/** Queries that hold at any isolation level, on a pool that outlives a restart of its database. */
export function queriesOn(client: SqlClient & Emitter): Query {
  // Several ledgers may share a pool.
  client.off?.('error', ignoreIdleError);
  client.on?.('error', ignoreIdleError);

  return async <Row>(text: string, values?: unknown[]): Promise<Row[]> => {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await client.query(text, values)).rows as Row[];
      } catch (error) {
        if (!CONFLICTS.includes(sqlStateOf(error)) || attempt === MAX_ATTEMPTS) throw error;
        await pause(Math.random() * Math.min(2 ** attempt, LONGEST_PAUSE_MS));
      }
    }
  };
}
