// The first page of an approver's inbox, through its route, at two sizes of ledger. HTTP is left out.
import { createAssistant } from '../../src/core.js';
import { createHandler, sqlLedger, type SqlClient } from '../../src/server.js';
import { parrot } from '../node/assistant/support/fixtures.js';
import { awaitingCall, moved, stored } from '../node/server/support/awaiting.js';
import { startCluster } from '../postgres/support/cluster.js';
import { connect, createDatabase } from '../postgres/support/database.js';
import { heading, judged, median, row } from './tables.js';

const SIZES = [1000, 100_000];
/** The most that the page may cost on the larger ledger, in proportion. */
const GOAL = 1.5;
const ROUNDS = 101;
const PAGE = 20;
const RECENT = 10;
const DAY_MS = 24 * 60 * 60_000;

/** Of the calls stored, those for the role `manager` that await it, and that it has decided. The rest needed nobody. */
const MIXES = [
  { name: 'most await', awaiting: 0.9, decided: 0.05 },
  { name: 'most decided', awaiting: 0.05, decided: 0.9 },
];
/** Whatever the mix, `auditor` has one page of calls, and they are the newest. */
const ROLES = ['manager', 'auditor', 'manager,auditor'];

/** Stores copies of a call, and of its rows in the inbox. */
async function copy(client: SqlClient, id: string, count: number): Promise<void> {
  const sql = `WITH source AS (SELECT * FROM tool_confirmation_calls WHERE call_id = $1),
    copies AS (
      INSERT INTO tool_confirmation_calls (user_id, conversation_id, call_id, version, tool, status, deadline, record)
      SELECT user_id, md5(call_id || n), call_id, version, tool, status, deadline,
        replace(record, conversation_id, md5(call_id || n))
      FROM source, generate_series(1, $2::integer) AS n RETURNING position
    )
    INSERT INTO tool_confirmation_inbox SELECT copies.position, role, awaits, rank + copies.position, copies.position
    FROM copies, tool_confirmation_inbox WHERE call = (SELECT position FROM source)`;
  await client.query(sql, [id, count]);
}

async function prepare(place: string, size: number, mix: (typeof MIXES)[number]) {
  const { client, close } = await connect(place);
  const ledger = await sqlLedger(client);
  const call = (role: string, since = Date.now()) =>
    stored(ledger, awaitingCall([role], since, { deadline: Date.now() + DAY_MS }));
  const plain = await stored(ledger, awaitingCall([], 1, { status: 'succeeded', approval: undefined }));
  await copy(client, plain.id, Math.round(size * (1 - mix.awaiting - mix.decided)));
  await copy(client, (await call('manager', Date.now() - DAY_MS)).id, size * mix.awaiting);
  await copy(client, (await moved(ledger, await call('manager'), 'expired')).id, size * mix.decided);
  await copy(client, (await call('auditor')).id, PAGE);
  await copy(client, (await moved(ledger, await call('auditor'), 'expired')).id, RECENT);

  const handler = createHandler({
    assistant: createAssistant({ tools: [], provider: parrot }),
    ledger,
    identify: ({ headers }) => ({ id: 'dana', roles: headers.get('x-roles')!.split(',') }),
  });
  async function firstPage(roles: string): Promise<number> {
    const start = performance.now();
    const response = await handler(new Request('http://localhost/approvals', { headers: { 'x-roles': roles } }));
    const { waiting, decided } = (await response.json()) as Record<string, unknown[]>;
    if (waiting?.length !== PAGE || decided?.length !== RECENT) throw new Error(`The page of ${roles} is not full.`);
    return performance.now() - start;
  }
  return { firstPage, close };
}

/** Prints a row for each role and mix. `placeFor` gives a new, empty database. */
export async function measureInbox(name: string, placeFor: (label: string) => Promise<string>): Promise<void> {
  heading(
    `First page on ${name}, ms`,
    ...SIZES.map((size) => `${size.toLocaleString('en')} calls`),
    'Ratio',
    'Goal',
    'Met',
  );
  for (const mix of MIXES) {
    const ledgers = [];
    for (const size of SIZES) ledgers.push(await prepare(await placeFor(`${mix.name} ${size}`), size, mix));
    for (const roles of ROLES) {
      const times = SIZES.map((): number[] => []);
      // The sizes take turns, so that other work on the machine weighs on both alike.
      for (let round = 0; round < ROUNDS; round++) {
        for (const [index, { firstPage }] of ledgers.entries()) times[index]!.push(await firstPage(roles));
      }
      const [few, many] = times.map(median) as [number, number];
      row(`For \`${roles}\`, ${mix.name}`, few.toFixed(1), many.toFixed(1), ...judged(many / few, GOAL));
    }
    for (const { close } of ledgers) await close();
  }
}

export async function printInbox(): Promise<void> {
  const cluster = await startCluster();
  try {
    await measureInbox('PostgreSQL', () => createDatabase(cluster.url));
  } finally {
    await cluster.stop();
  }
}
