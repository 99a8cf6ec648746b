import { PGlite } from '@electric-sql/pglite';
import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { SqlClient } from '../../../src/server.js';

/** Connects to a PostgreSQL URL, or opens PGlite in a folder. */
export async function connect(place: string): Promise<{ client: SqlClient; close(): Promise<void> }> {
  if (!place.startsWith('postgres://')) {
    const db = await PGlite.create(place);
    return { client: db, close: () => db.close() };
  }
  const pool = new pg.Pool({ connectionString: place });
  // A connection that is closing may hear the cluster stop, and not every pool here is given to a ledger.
  pool.on('error', () => {});
  return { client: pool, close: () => pool.end() };
}

/** Makes an empty database in a cluster, and gives its URL. */
export async function createDatabase(clusterUrl: string, isolation = 'read committed'): Promise<string> {
  const name = `db_${randomUUID().slice(0, 8)}`;
  const { client, close } = await connect(clusterUrl);
  await client.query(`CREATE DATABASE ${name}`);
  await client.query(`ALTER DATABASE ${name} SET default_transaction_isolation = '${isolation}'`);
  await close();
  return clusterUrl.replace(/postgres$/, name);
}
