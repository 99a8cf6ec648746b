// Decisions a second through the handler, on each database, at two sizes of ledger.
// A decision is one approval: read, checked, claimed, run, recorded and answered by a scripted model. HTTP is left out.
// Then the inbox's first page. The argument `decisions` or `inbox` runs that part alone.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { createAssistant } from '../../src/core.js';
import { createHandler, sqlLedger, type SqlClient } from '../../src/server.js';
import { parrot, pay, payTool } from '../node/assistant/support/fixtures.js';
import { answer, post, readRun, say } from '../node/server/support/wire.js';
import { startCluster } from '../postgres/support/cluster.js';
import { connect, createDatabase } from '../postgres/support/database.js';
import { inParallel } from '../postgres/support/load.js';
import { measureInbox } from './inbox.js';

const SIZES = [10_000, 100_000];
const ROUNDS = 21;
const DECISIONS = 50;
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

/** Opens a ledger that holds `size` calls. `round` times some decisions on it, and gives their rate. */
async function prepare(place: string, size: number) {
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

  await round();
  await fill(client, size);
  await round();
  return { size, round, close, rates: [] as number[] };
}

async function measure(name: string, placeFor: (label: string) => Promise<string>): Promise<void> {
  const ledgers = await inParallel(SIZES.length, 1, async (index) =>
    prepare(await placeFor(String(SIZES[index])), SIZES[index]!),
  );
  // The sizes take turns, so that other work on the machine weighs on both alike.
  for (let count = 0; count < ROUNDS; count++) for (const { rates, round } of ledgers) rates.push(await round());
  for (const { size, rates, close } of ledgers) {
    rates.sort((a, b) => a - b);
    console.log(`${name}, ${size} calls on record: ${rates[ROUNDS >> 1]} decisions/s (${rates[0]} to ${rates.at(-1)})`);
    await close();
  }
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]!.toFixed(1)}.`);
const parts = Object.entries({ decisions: measure, inbox: measureInbox }).filter(
  ([part]) => part === (process.argv[2] ?? part),
);
const folder = mkdtempSync(path.join(tmpdir(), 'ledger-bench-'));
const cluster = await startCluster();
try {
  for (const [, measurePart] of parts) {
    await measurePart('PGlite', async (label) => path.join(folder, label));
    await measurePart('PostgreSQL', () => createDatabase(cluster.url));
  }
} finally {
  rmSync(folder, { recursive: true });
  await cluster.stop();
}
