import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { it, type TestContext } from 'node:test';
import { sqlLedger } from '../../src/server.js';
import { pay } from '../node/assistant/support/fixtures.js';
import { answer, say } from '../node/server/support/wire.js';
import { startCluster } from './support/cluster.js';
import { connect } from './support/database.js';
import { Instance } from './support/instance.js';
import { inParallel } from './support/load.js';

const APPROVALS = 1000;
const COPIES = 5;
const WIDTH = 10;
const RUNS_BEFORE_KILL = 150;

async function crashTest(t: TestContext, size: number, placeIn: (folder: string) => string): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), 'ledger-crash-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const [place, runsFile] = [placeIn(folder), path.join(folder, 'runs')];
  const instances = Array.from({ length: size }, () => new Instance([place, runsFile]));
  const at = (index: number) => instances[index % size]!;

  let told: string[];
  try {
    const approvals = await inParallel(APPROVALS, WIDTH, async (index) => {
      return answer(`t${index}`, (await at(index).run(say(`t${index}`, pay(200)))).interrupts);
    });
    at(0).dieAfter(RUNS_BEFORE_KILL);
    told = await inParallel(APPROVALS, WIDTH, async (index) => {
      const sendCopies = () =>
        Promise.allSettled(Array.from({ length: COPIES }, (_, copy) => at(index + copy).run(approvals[index]!)));
      // Where every copy is cut off, the person presses "Check again".
      for (let attempt = 0; attempt < 10; attempt++) {
        const statuses = (await sendCopies()).flatMap((copy) =>
          copy.status === 'fulfilled' ? copy.value.statuses : [],
        );
        if (new Set(statuses).size === 1) return statuses[0]!;
      }
      return assert.fail(`Approval ${index} never got one answer.`);
    });
  } finally {
    await Promise.all(instances.map((instance) => instance.stop()));
  }

  const { client, close } = await connect(place);
  const records = await (await sqlLedger(client)).listCalls({ user: 'ann' });
  await close();
  const runs = readFileSync(runsFile, 'utf8').trim().split('\n');
  const ran = new Set(runs);
  const counts: Record<string, number> = {};
  assert.equal(at(0).kills, 1);
  assert.equal(ran.size, runs.length, 'A call ran twice.');
  assert.equal(records.length, APPROVALS);
  for (const { conversationId, status } of records) {
    counts[status] = (counts[status] ?? 0) + 1;
    assert.equal(status, told[Number(conversationId.slice(1))]);
    assert.ok(
      ['unknown', ran.has(conversationId) ? 'succeeded' : 'stopped'].includes(status),
      `${conversationId} is ${status}.`,
    );
  }
  assert.ok(counts.unknown! >= 1 && counts.succeeded! >= APPROVALS - 2 * WIDTH, JSON.stringify(counts));
  t.diagnostic(`${runs.length} runs; ${JSON.stringify(counts)}`);
}

it('runs no call twice on two processes and PostgreSQL, while one is killed', async (t) => {
  const cluster = await startCluster();
  t.after(cluster.stop);
  await crashTest(t, 2, () => cluster.url);
});

it('runs no call twice on one process and PGlite, while it is killed', (t) =>
  crashTest(t, 1, (folder) => path.join(folder, 'data')));
