import { PGlite } from '@electric-sql/pglite';
import { mkdirSync } from 'node:fs';
import { StartError } from '../start-error.js';
import type { Connection } from './connection.js';

/** Opens the database in a folder, and makes it if there is none. */
export async function openFolder(folder: string): Promise<Connection> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const client = await PGlite.create(folder);
    return { client, close: () => client.close() };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new StartError(`The database in ${folder} cannot be opened (${code ?? message}): name another folder.`);
  }
}
