// What a turn costs the server as its conversation grows, on PostgreSQL. HTTP is left out.
import pg from 'pg';
import { sqlLedger } from '../../src/server.js';
import { textOf } from '../node/server/support/bank.js';
import { serve } from '../node/server/support/serve.js';
import { answer, post, readRun, say, type Wire } from '../node/server/support/wire.js';
import { startCluster } from '../postgres/support/cluster.js';
import { createDatabase } from '../postgres/support/database.js';
import { heading, judged, median, row } from './tables.js';
import { agentHandler, ANSWER, ASK, ASK_FOR_MUCH, paymentAgent, paymentHandler } from './turn-server.js';

const HISTORY_LIMIT = 20;
const ROUNDS = 201;
/** The compiler works on other threads for hundreds of turns, and its time counts as the process's. */
const WARM_UP = 500;
const MESSAGES_A_TURN = 4;

type Cost = { cpu: number; rows: number };

/** Rows that scans of tables and indexes have read, as PostgreSQL counts them within a transaction. */
const ROWS_READ = `SELECT sum(pg_stat_get_xact_tuples_returned(oid))::int AS count FROM pg_class
  WHERE relname LIKE 'tool_confirmation_%'`;

/** Adds copies of the conversation's first turn, each with ids of its own, until it has `size` messages. */
async function lengthen(client: pg.Client, thread: string, size: number): Promise<void> {
  const copies = `generate_series(1, ${size / MESSAGES_A_TURN - 1}) AS n WHERE conversation_id = '${thread}'`;
  await client.query(`INSERT INTO tool_confirmation_messages (user_id, conversation_id, position, message)
    SELECT user_id, conversation_id, position + n * ${MESSAGES_A_TURN}, regexp_replace(message, '(id":")', '\\1' || n, 'g')
    FROM tool_confirmation_messages, ${copies}`);
  await client.query(`INSERT INTO tool_confirmation_calls (user_id, conversation_id, call_id, version, tool, status, record)
    SELECT user_id, conversation_id, n || call_id, version, tool, status, regexp_replace(record, '(id":")', '\\1' || n, 'g')
    FROM tool_confirmation_calls, ${copies}`);
}

async function measure(client: pg.Client, agentUrl: string): Promise<void> {
  const ledger = await sqlLedger(client);
  const own = paymentHandler(ledger, { historyLimit: HISTORY_LIMIT });
  const remote = agentHandler(ledger, agentUrl, HISTORY_LIMIT);
  const run = (body: Wire) =>
    readRun((body.threadId.startsWith('remote') ? remote : own)(post('http://localhost/', body)));
  async function takeTurn(thread: string): Promise<void> {
    const { interrupts } = await run(say(thread, ASK));
    if (textOf(await run(answer(thread, interrupts))) !== ANSWER) throw new Error('The payment was not answered.');
  }
  const repeat = async (count: number, work: () => Promise<unknown>) => {
    for (let done = 0; done < count; done++) await work();
  };
  const rowsRead = async (): Promise<number> => (await client.query(ROWS_READ)).rows[0].count;

  /** The turn is rolled back, so that each meets a conversation of the same size. */
  async function costOf(thread: string): Promise<Cost> {
    await client.query('BEGIN');
    const [before, start] = [await rowsRead(), process.cpuUsage()];
    await takeTurn(thread);
    const { user, system } = process.cpuUsage(start);
    const rows = (await rowsRead()) - before;
    await client.query('ROLLBACK');
    return { cpu: (user + system) / 1000, rows };
  }

  for (const [thread, size] of Object.entries({ short: 100, long: 5000, remoteShort: 100, remoteLong: 5000 })) {
    await takeTurn(thread);
    await lengthen(client, thread, size);
  }
  // Filling a conversation at once leaves dead index entries, which count as read until autovacuum happens to come.
  await client.query('VACUUM');
  await repeat(40, () => run(say('heavy', ASK_FOR_MUCH)));
  for (const thread of ['light', 'heavy']) await repeat(HISTORY_LIMIT / MESSAGES_A_TURN, () => takeTurn(thread));
  // The transport's own copy of the history fills up too.
  for (const thread of ['remoteShort', 'remoteLong']) await repeat(HISTORY_LIMIT, () => takeTurn(thread));
  await repeat(WARM_UP, () => takeTurn('warm-up'));

  const costs = Object.fromEntries(
    ['short', 'long', 'light', 'heavy', 'remoteShort', 'remoteLong'].map((thread) => [thread, [] as Cost[]]),
  );
  // The conversations take turns, so that other work on the machine weighs on all alike.
  await repeat(ROUNDS, async () => {
    for (const [thread, list] of Object.entries(costs)) list.push(await costOf(thread));
  });
  const compare = (name: string, figure: 'cpu' | 'rows', ...threads: string[]) => {
    const [small, large] = threads.map((thread) => median(costs[thread]!.map((cost) => cost[figure])));
    row(name, ...[small!, large!].map((each) => Number(each.toFixed(1))), ...judged(large! / small!, 1.5));
  };
  heading(
    `A confirmed turn on the server, with a \`historyLimit\` of ${HISTORY_LIMIT}`,
    'Small',
    'Large',
    'Ratio',
    'Goal',
    'Met',
  );
  compare('CPU ms, at 100 stored messages and at 5,000', 'cpu', 'short', 'long');
  compare('Rows read, at 100 stored messages and at 5,000', 'rows', 'short', 'long');
  compare('CPU ms, with no large result and after 40 of 100 kB', 'cpu', 'light', 'heavy');
  compare('To a remote agent: CPU ms, at 100 and at 5,000', 'cpu', 'remoteShort', 'remoteLong');
  compare('To a remote agent: rows read, at 100 and at 5,000', 'rows', 'remoteShort', 'remoteLong');
}

export async function printServerTurns(): Promise<void> {
  const cluster = await startCluster();
  const agent = await serve(paymentAgent);
  try {
    const client = new pg.Client(await createDatabase(cluster.url));
    await client.connect();
    await measure(client, agent.url).finally(() => client.end());
  } finally {
    await agent.close();
    await cluster.stop();
  }
}
