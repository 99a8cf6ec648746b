import { PGlite } from '@electric-sql/pglite';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../../../scripts/install.js';

export const fixturePath = (name: string) => path.join(root, 'test/fixtures/release-0.1.0', name);

export const readFixture = (name: string) => JSON.parse(readFileSync(fixturePath(`${name}.json`), 'utf8'));

/** A database as the first release left it. */
export async function restoreLedger(): Promise<PGlite> {
  const db = new PGlite();
  await db.exec(readFileSync(fixturePath('ledger.sql'), 'utf8'));
  // A dump empties its session's search path.
  await db.exec('RESET ALL');
  return db;
}
