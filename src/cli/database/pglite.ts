import { PGlite } from '@electric-sql/pglite';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { StartError } from '../start-error.js';
import type { Connection, Purpose } from './connection.js';
import { lockFolder } from './folder-lock.js';
import { answerQueries, queriesThrough } from './shared-queries.js';

/** PGlite takes a folder with this file for a whole database. */
const VERSION_FILE = 'PG_VERSION';
/** It is there until the database is whole, so that one whose making was cut short is made again. */
const UNFINISHED = 'tool-confirmation.unfinished';
/** What a new volume, Git or an earlier start may have left in a folder that has no database. */
const HARMLESS = /^(?:\.|lost\+found$|tool-confirmation\.)/;

function prepare(folder: string, purpose: Purpose): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  if (purpose === 'visit' && (!names.includes(VERSION_FILE) || names.includes(UNFINISHED))) {
    throw new StartError(`There is no database in ${folder}. "serve" makes it when it first starts.`);
  }
  if (!names.includes(VERSION_FILE) && !names.includes(UNFINISHED) && !names.every((name) => HARMLESS.test(name))) {
    throw new StartError(`${folder} holds files, and is no database: name a new or empty folder.`);
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

async function start(folder: string): Promise<PGlite> {
  const [versionFile, unfinished] = [path.join(folder, VERSION_FILE), path.join(folder, UNFINISHED)];
  if (existsSync(unfinished)) rmSync(versionFile, { force: true });
  if (!existsSync(versionFile)) writeFileSync(unfinished, '');
  const client = await PGlite.create(folder);
  rmSync(unfinished, { force: true });
  return client;
}

async function open(folder: string, purpose: Purpose): Promise<Connection> {
  prepare(folder, purpose);
  let starting: Promise<PGlite> | undefined;
  const database = (): Promise<PGlite> => (starting ??= start(folder));
  const locking = await lockFolder(folder, (guest) => void answerQueries(guest, database));

  if ('holder' in locking) {
    const { holder } = locking;
    const close = (): Promise<void> => Promise.resolve(void holder.destroy());
    if (purpose === 'visit') return { client: queriesThrough(holder), close };
    await close();
    throw new StartError(
      `Another tool-confirmation process has the database in ${folder} open: stop it, or name another folder. ` +
        'Several servers can share only a postgres:// database.',
    );
  }
  const client = await database();
  return { client, close: () => client.close().finally(() => locking.release()) };
}

/** Opens the database in a folder, which only one process may do. A visitor's queries go through that process. */
export async function openFolder(folder: string, purpose: Purpose): Promise<Connection> {
  try {
    return await open(folder, purpose);
  } catch (error) {
    if (error instanceof StartError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    const advice = purpose === 'visit' ? 'run this as the user who runs "serve"' : 'name another folder';
    throw new StartError(`The database in ${folder} cannot be opened (${code ?? message}): ${advice}.`);
  }
}
