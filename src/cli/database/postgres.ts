import pg from 'pg';
import { StartError } from '../start-error.js';
import type { Connection } from './connection.js';

const CONNECT_TIMEOUT = 10_000;

function adviceFor(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ERR_INVALID_URL' || error instanceof URIError) {
    return 'has an address that cannot be read: percent-encode any @, /, # or % in its password';
  }
  if (error instanceof pg.DatabaseError) return `refused the connection (${message}): correct its address`;
  return `could not be reached (${code ?? message}): start PostgreSQL, or correct its address`;
}

/** Opens a pool, and makes sure that it can connect. */
export async function connect(connectionString: string): Promise<Connection> {
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT });
  try {
    await pool.query('SELECT 1');
  } catch (error) {
    throw new StartError(`The database ${adviceFor(error)}.`);
  }
  return { client: pool, close: () => pool.end() };
}
