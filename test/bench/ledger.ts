// Decisions a second through the handler, on each database, at two sizes of ledger.
// A decision is one approval: read, checked, claimed, run, recorded and answered by a scripted model. HTTP is left out.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { createAssistant } from '../../src/core.js';
import { createHandler, sqlLedger, type SqlClient } from '../../src/server.js';
import { parrot, pay, payTool } from '../node/assistant/support/fixtures.js';
import { answer, post, readRun, say } from '../node/server/support/wire.js';
import { startCluster } from '../postgres/support/cluster.js';
import { connect } from '../postgres/support/database.js';
import { inParallel } from '../postgres/support/load.js';

const SIZES = [10_000, 100_000];
const ROUNDS = 5;
const DECISIONS = 100;
const WIDTH = 10;

/** Fills the ledger up to `size` calls with copies of one finished conversation. */
async function fill(client: SqlClient, size: number): Promise<void> {
  const copies = `(SELECT user_id, conversation_id FROM tool_confirmation_calls LIMIT 1) AS source
    USING (user_id, conversation_id), generate_series((SELECT count(*) + 1 FROM tool_confirmation_calls), ${size}) AS n`;
  await client.query(`INSERT INTO tool_confirmation_messages (user_id, conversation_id, position, message)
    SELECT user_id, md5(n::text), position, message FROM tool_confirmation_messages JOIN ${copies}`);
  await client.query(`INSERT INTO tool_confirmation_calls (user_id, conversation_id, call_id, version, tool, status, record)
    SELECT user_id, md5(n::text), call_id, version, tool, status, record FROM tool_confirmation_calls JOIN ${copies}`);
  await client.query('CHECKPOINT');
}

async function measure(name: string, place: string): Promise<void> {
  const { client, close } = await connect(place);
  const { tool, paid } = payTool();
  const assistant = createAssistant({ tools: [tool], provider: parrot });
  const handler = createHandler({ assistant, ledger: await sqlLedger(client), identify: () => 'ann' });
  const run = (body: object) => readRun(handler(post('http://localhost/', body)));

  async function round(): Promise<number> {
    const approvals = await inParallel(DECISIONS, WIDTH, async () => {
      const thread = randomUUID();
      return answer(thread, (await run(say(thread, pay(200)))).interrupts);
    });
    paid.length = 0;
    const start = performance.now();
    await inParallel(DECISIONS, WIDTH, (index) => run(approvals[index]!));
    if (paid.length !== DECISIONS) throw new Error(`${DECISIONS} approvals ran ${paid.length} calls.`);
    return Math.round((DECISIONS * 1000) / (performance.now() - start));
  }

  for (let warmUp = 0; warmUp < 3; warmUp++) await round();
  for (const size of SIZES) {
    await fill(client, size);
    const rates = (await inParallel(ROUNDS, 1, round)).sort((a, b) => a - b);
    console.log(`${name}, ${size} calls on record: ${rates[ROUNDS >> 1]} decisions/s (${rates[0]} to ${rates.at(-1)})`);
  }
  await close();
}

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Median of ${ROUNDS} rounds, ${WIDTH} decisions at a time.`,
);
const folder = mkdtempSync(path.join(tmpdir(), 'ledger-bench-'));
await measure('PGlite', folder).finally(() => rmSync(folder, { recursive: true }));
const cluster = await startCluster();
await measure('PostgreSQL', cluster.url).finally(cluster.stop);
