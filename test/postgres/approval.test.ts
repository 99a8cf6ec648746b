// AWAITING says how many calls to race, and SEED how.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFinal } from '../../src/model/request/status.js';
import { sqlLedger, sweep, type CallRecord } from '../../src/server.js';
import { pay } from '../node/assistant/support/fixtures.js';
import { confirm, verdictOn } from '../node/server/support/approvers.js';
import { say } from '../node/server/support/wire.js';
import { startCluster } from './support/cluster.js';
import { connect } from './support/database.js';
import { Instance } from './support/instance.js';
import { inParallel } from './support/load.js';

const COUNT = Number(process.env.AWAITING ?? 200);
const SEED = Number(process.env.SEED ?? 1);
const WIDTH = 10;

/** Each contender sets out after these milliseconds. Two managers approve every call. */
const delay = fc.nat(30);
const maybe = (ms: typeof delay) => fc.oneof(ms, fc.constant(undefined));
const races = fc.noBias(
  fc.record({ dana: delay, eli: delay, decline: maybe(delay), withdraw: maybe(delay), expire: maybe(fc.nat(200)) }),
);

const endingOf = ({ status, approval }: CallRecord): string => (approval!.withdrawn ? 'withdrawn' : status);

it('runs no awaiting call twice, and none that was withdrawn, declined or expired, while a process is killed', async (t) => {
  const cluster = await startCluster();
  const folder = mkdtempSync(path.join(tmpdir(), 'approval-race-'));
  const runsFile = path.join(folder, 'runs');
  const { client, close } = await connect(cluster.url);
  const ledger = await sqlLedger(client);
  const instances = [0, 1].map(() => new Instance([cluster.url, runsFile]));
  t.after(async () => {
    await Promise.all([close(), ...instances.map((instance) => instance.stop())]);
    await cluster.stop();
    rmSync(folder, { recursive: true });
  });
  const at = (index: number) => instances[index % 2]!;

  await inParallel(COUNT, WIDTH, async (index) => {
    const { interrupts } = await at(index).run(say(`t${index}`, pay(900)));
    assert.deepEqual((await at(index + 1).run(confirm(`t${index}`, interrupts))).statuses, ['awaiting']);
  });
  const awaiting = await ledger.listCalls({ user: 'ann' });
  const drawn = fc.sample(races, { seed: SEED, numRuns: COUNT });
  /** Every status that anyone was told, by conversation. */
  const told = new Map(awaiting.map(({ conversationId }) => [conversationId, [] as string[]]));

  at(0).dieAfter(Math.ceil(COUNT / 20));
  await inParallel(COUNT, WIDTH, async (index) => {
    const record = awaiting[index]!;
    const { conversationId: threadId, id, version } = record;
    const { dana, eli, decline, withdraw, expire } = drawn[index]!;
    // Three days pass.
    if (expire !== undefined) await ledger.saveCall({ ...record, version: version + 1, deadline: Date.now() + expire });
    const hear = async (sent: Promise<Response>) => {
      const response = await sent.catch(() => undefined);
      const body = await response?.json().catch(() => undefined);
      if (!body) return; // The kill cut it off.
      assert.ok(response!.ok, JSON.stringify(body));
      told.get(threadId)!.push((body.calls?.[0] ?? body).status);
    };
    const decide = async (process: number, who: string, approved: boolean) =>
      hear(at(index + process).post(await verdictOn(record, who, approved), who, 'approval'));
    const after = (ms: number | undefined, act: () => Promise<unknown>) => ms !== undefined && sleep(ms).then(act);
    await Promise.all([
      after(dana, () => decide(0, 'manager-dana', true)),
      after(eli, () => decide(1, 'manager-eli', true)),
      after(decline, () => decide(0, 'manager-fay', false)),
      after(withdraw, () => hear(at(index + 1).post({ threadId, withdraw: id }))),
      after(expire, () => sweep(ledger)),
    ]);
  });

  // What the killed process held ends with its lease.
  let records: CallRecord[];
  while (!(records = await ledger.listCalls({ user: 'ann' })).every(isFinal))
    await sleep(1000).then(() => sweep(ledger));

  const runs = readFileSync(runsFile, 'utf8').trim().split('\n');
  const ran = new Set(runs);
  const counts: Record<string, number> = {};
  assert.deepEqual([at(0).kills, records.length], [1, COUNT]);
  assert.equal(ran.size, runs.length, 'A call ran twice.');
  for (const record of records) {
    const { conversationId, status, approval, trail } = record;
    const about = `${conversationId}: ${trail.map((step) => step.status).join()}`;
    const isRefused = status === 'declined' || status === 'expired';
    counts[endingOf(record)] = (counts[endingOf(record)] ?? 0) + 1;
    assert.equal(!!approval!.decision?.approved, !isRefused, about);
    if (status !== 'unknown') assert.equal(ran.has(conversationId), status === 'succeeded', about);
    const truths = isRefused ? [status] : ['queued', 'running', 'unknown', status];
    for (const heard of told.get(conversationId)!) assert.ok(truths.includes(heard), `${about}, but told ${heard}`);
  }
  t.diagnostic(`${runs.length} runs; ${JSON.stringify(counts)}`);
  for (const ending of ['succeeded', 'withdrawn', 'declined', 'expired', 'unknown']) assert.ok(counts[ending], ending);
});
