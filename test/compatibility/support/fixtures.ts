import { PGlite } from '@electric-sql/pglite';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../../../scripts/install.js';

export const fixturePath = (name: string, release = '0.1.0') =>
  path.join(root, `test/fixtures/release-${release}`, name);

export const readFixture = (name: string, release?: string) =>
  JSON.parse(readFileSync(fixturePath(`${name}.json`, release), 'utf8'));

/** A database as SQL, without comments and the commands for psql alone. */
export const dumpOf = (url: string): string =>
  execFileSync('pg_dump', ['--inserts', '--no-owner', url], { encoding: 'utf8' }).replace(/^(--|\\).*\n|^\n/gm, '');

/** A database as a release left it: by default, the first. */
export async function restoreLedger(release?: string): Promise<PGlite> {
  const db = new PGlite();
  await db.exec(readFileSync(fixturePath('ledger.sql', release), 'utf8'));
  // A dump empties its session's search path.
  await db.exec('RESET ALL');
  return db;
}
