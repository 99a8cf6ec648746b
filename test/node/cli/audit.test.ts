// The audit record, settling and the webhook, through the built command and a PGlite folder.
import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { sqlLedger } from '../../../src/server.js';
import { awaitingCall, moved, stored } from '../server/support/awaiting.js';
import { SECRET as WEBHOOK_SECRET, startReceiver } from '../server/support/receiver.js';
import { command, folderWith, scriptedModel, SECRET, startServe } from './support/command.js';

const OLD_CALLS = 450;
const endings = [];
const file = { after: (ending) => endings.push(ending) };
const [model, receiver] = [await scriptedModel(file), await startReceiver(file)];
const config = {
  model: { url: model.url, name: 'scripted', key: '${AUDIT_TEST_KEY}' },
  auth: { secret: SECRET },
  webhook: { url: receiver.url, secret: WEBHOOK_SECRET },
};
const cwd = folderWith({ 'a.json': config });
const env = { AUDIT_TEST_KEY: 'key' };

const run = (name: string, ...args: string[]) => command([name, 'a.json', ...args], { cwd });
async function audit(...args: string[]) {
  const { code, stdout, stderr } = await run('audit', ...args);
  assert.deepEqual([code, stderr], [0, '']);
  return stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** Fills the folder before any server starts, and gives its one call that needed approval. */
async function fill() {
  const db = await PGlite.create(path.join(cwd, 'data'));
  const ledger = await sqlLedger(db);
  for (let index = 0; index < OLD_CALLS; index++) {
    const ended = { user: `user${index % 7}`, id: `old${index}`, status: 'succeeded', approval: undefined };
    await stored(ledger, awaitingCall([], 1000 + (index >> 3), { ...ended, deadline: undefined }));
  }
  const refund = awaitingCall(['manager'], Date.now(), {
    name: 'refund',
    proposed: { amount: 100, to: 'Secret Street' },
  });
  const decision = { approved: true, by: { id: 'dana', name: 'Dana\u2028D.' }, at: new Date().toISOString() };
  await stored(ledger, refund);
  await moved(ledger, { ...refund, approval: { ...refund.approval, decision } }, 'queued', 'running', 'unknown');
  await db.close();
  return refund;
}
const refund = await fill();

after(() => Promise.all(endings.map((ending) => ending())));

// These share the folder, and go on from one another.
describe('While serve has the folder open', { timeout: 120_000 }, () => {
  let server;
  before(async () => void (server = await startServe(file, 'a.json', { cwd, env })));

  it('the webhook hears what was stored before the start, with a link to the inbox', async () => {
    const heard = (await receiver.hears(2)).map(({ type, data }) => [type, data.link]);
    const link = new URL('/inbox', server.url).href;
    assert.deepEqual(heard, [
      ['call.awaiting', link],
      ['call.ended', link],
    ]);
  });

  it("audit prints every call once, oldest first, without the model's key", async () => {
    const entries = await audit();
    const old = Array.from({ length: OLD_CALLS }, (_, index) => `old${index}`);
    assert.deepEqual(
      entries.map(({ id }) => id),
      [...old, refund.id],
    );
    const { user, proposed, args, edited, decision, decidedByName, confirmedAt } = entries.at(-1);
    assert.deepEqual(
      [user, proposed.amount, args.amount, edited, decision, decidedByName, confirmedAt],
      ['ann', 100, 900, ['amount'], 'approved', 'Dana\u2028D.', refund.approval.since],
    );
  });

  it('a second serve is refused', async () => {
    const { code, stderr } = await command(['serve', 'a.json'], { cwd, env });
    assert.equal(code, 1);
    assert.match(stderr, /Another tool-confirmation process has the database/);
  });

  it('settle records the operator, and the webhook hears of it', async () => {
    const { stdout } = await run('settle', '--call', refund.id, '--as', 'failed', '--by', 'olga', '--note', 'Not paid');
    const { status, settledBy, settledNote } = JSON.parse(stdout);
    assert.deepEqual([status, settledBy, settledNote], ['failed', 'olga', 'Not paid']);
    assert.equal((await receiver.hears(3))[2].data.status, 'failed');
  });

  it('a kill leaves neither a lock nor a loss', async () => {
    await server.stop('SIGKILL');
    const entries = await audit('--since', '2001-01-01', '--tool', 'refund', '--status', 'failed,expired');
    assert.deepEqual(
      entries.map(({ settledBy }) => settledBy),
      ['olga'],
    );
  });
});

it('audit makes no database, and serve takes no folder of other files', async () => {
  const elsewhere = folderWith({ 'a.json': config, 'b.json': { ...config, database: '.' } });
  assert.match((await command(['audit', 'a.json'], { cwd: elsewhere })).stderr, /There is no database in/);
  assert.equal(existsSync(path.join(elsewhere, 'data')), false);
  assert.match((await command(['serve', 'b.json'], { cwd: elsewhere, env })).stderr, /holds files, and is no database/);
});
