import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import type { SqlClient } from '../../../src/server.js';

/** Connects to a PostgreSQL URL, or opens PGlite in a folder. */
export async function connect(place: string): Promise<{ client: SqlClient; close(): Promise<void> }> {
  if (!place.startsWith('postgres://')) {
    const db = await PGlite.create(place);
    return { client: db, close: () => db.close() };
  }
  const pool = new pg.Pool({ connectionString: place });
  // A connection that is closing may hear the cluster stop.
  pool.on('error', () => {});
  return { client: pool, close: () => pool.end() };
}
