import { PGlite } from '@electric-sql/pglite';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Creates a file that holds this process's id, unless one is there. A link appears whole, or not at all. */
function claim(file: string): boolean {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, String(process.pid));
  try {
    linkSync(draft, file);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}

function ownerOf(file: string): number | undefined {
  try {
    return Number(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

/** Takes a lock that is free, or whose process has died. */
function lock(file: string): boolean {
  if (claim(file)) return true;
  const owner = ownerOf(file);
  // Of several processes that find the same dead owner, one may take its place.
  const takeover = `${file}.after-${owner}`;
  if (!owner || isAlive(owner) || !claim(takeover)) return false;
  const isStillDead = ownerOf(file) === owner;
  if (isStillDead) renameSync(takeover, file);
  else rmSync(takeover);
  return isStillDead;
}

/** PGlite allows one process in a folder, and does not check. A second demo therefore gets a folder of its own. */
export async function openDatabase(root: string): Promise<{ db: PGlite; close(): Promise<void> }> {
  mkdirSync(root, { recursive: true });
  let slot = 1;
  while (!lock(path.join(root, `${slot}.lock`))) slot++;
  const folder = path.join(root, String(slot));
  const unlock = () => rmSync(`${folder}.lock`, { force: true });

  try {
    if (!existsSync(folder)) {
      // Made aside, so that stopping the demo during its first start leaves no half-made database.
      const draft = `${folder}.new`;
      rmSync(draft, { recursive: true, force: true });
      await (await PGlite.create(draft)).close();
      renameSync(draft, folder);
    }
    const db = await PGlite.create(folder);
    return { db, close: () => db.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}
