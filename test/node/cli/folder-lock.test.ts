import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, it } from 'node:test';
import { lockFolder } from '../../../src/cli/database/folder-lock.js';
import { openFolder } from '../../../src/cli/database/pglite.js';

const scratch = mkdtempSync(path.join(tmpdir(), 'lock-'));
after(() => rmSync(scratch, { recursive: true }));

it('gives a folder with a long path to one of many at once, and then to the next', async () => {
  const folder = path.join(scratch, 'long'.repeat(50));
  mkdirSync(folder);
  for (let round = 0; round < 5; round++) {
    const lockings = await Promise.all(Array.from({ length: 6 }, () => lockFolder(folder, () => {})));
    const winners = lockings.filter(({ release }) => release);
    assert.equal(winners.length, 1);
    await winners[0].release();
  }
});

it("finishes a database whose making was cut short, and runs a visitor's queries until it closes", async (t) => {
  const folder = path.join(scratch, 'cut');
  mkdirSync(path.join(folder, 'base'), { recursive: true });
  for (const name of ['tool-confirmation.unfinished', 'PG_VERSION', 'postgresql.conf']) {
    writeFileSync(path.join(folder, name), '');
  }
  const server = await openFolder(folder, 'serve');
  const { client, close } = await openFolder(folder, 'visit');
  t.after(close);
  assert.deepEqual((await client.query('SELECT $1::text AS text', ['a\n\u2028😀'])).rows, [{ text: 'a\n\u2028😀' }]);
  await assert.rejects(client.query('SELECT 1 / 0'), { code: '22012' });
  await server.close();
  await assert.rejects(client.query('SELECT 1'), /has ended/);
});
