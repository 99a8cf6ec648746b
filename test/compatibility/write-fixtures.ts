// Has the first release write test/fixtures/release-0.1.0. It needs the git history, Chromium and PostgreSQL.
//   node --import tsx test/compatibility/write-fixtures.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { launch } from '../e2e/support/browser.js';
import { answer, post, readRun, say } from '../node/server/support/wire.js';
import { startCluster } from '../postgres/support/cluster.js';
import { bankAssistant, bankTools, ONCE_CALL, RENT_PLAN } from './support/bank.js';
import { buildRelease, entryOf } from './support/builds.js';
import { exportedNames } from './support/exported-names.js';
import { dumpOf, fixturePath } from './support/fixtures.js';
import { HOMES, startHost } from './support/host.js';
import { confirm, decline, editAmount, receipts, request, settled } from './support/visitor.js';

const LEASE = 300;

const release = buildRelease();
const core = await entryOf(release, 'core');
const { createHandler, runOnce, sqlLedger, sweep } = await entryOf(release, 'server');

function write(name: string, value: unknown) {
  mkdirSync(path.dirname(fixturePath(name)), { recursive: true });
  writeFileSync(fixturePath(`${name}.json`), `${JSON.stringify(value, null, 2)}\n`);
}

/** A call that needs no card, an edited one, a declined one, and a card that waits with an edit. */
async function converse(page) {
  await request(page, 'Transfer $50 to Alice', 'succeeded');
  await request(page, 'Transfer $200 to Bob', 'pending');
  await editAmount(page, 150);
  await confirm(page);
  await settled(page, 1, 'succeeded');
  await request(page, 'Close account ACC123', 'pending');
  await decline(page);
  await settled(page, 2, 'declined');
  await request(page, 'Transfer $300 to Carol', 'pending');
  await editAmount(page, 275);
}

async function writeStorage(browser, home, db) {
  const host = await startHost(home, { widget: release, server: release, db });
  const page = await browser.newPage();
  const heard = [];
  await page.exposeFunction('hear', (text) => heard.push(text));
  await page.goto(host.url);
  await page.evaluate(() => {
    addEventListener('assistant-message', ({ detail }) => detail.role === 'assistant' && window.hear(detail.text));
  });
  await converse(page);
  await page.reload();
  await settled(page, 3, 'pending');

  const { origins } = await page.context().storageState({ indexedDB: true });
  const { localStorage, indexedDB } = origins[0];
  const sessionStorage = await page.evaluate(() => ({ ...window.sessionStorage }));
  const shown = { answers: heard, receipts: await receipts(page) };
  const adkSession = home === 'adk' ? await readAdkSession(host.url) : undefined;
  write(`storage/${home}`, { sessionStorage, localStorage, indexedDB, shown, adkSession });
  await page.close();
  await host.close();
}

async function readAdkSession(site: string) {
  const url = `${site}/backend/apps/bank_editable/users/user/sessions`;
  const { sessions } = await (await fetch(url)).json();
  return (await fetch(`${url}/${sessions[0].id}`)).json();
}

function serverOn(ledger, work) {
  const assistant = bankAssistant(core, bankTools(core, work));
  const handler = createHandler({ assistant, ledger, identify: () => 'ann', lease: LEASE });
  return { assistant, run: (body) => readRun(handler(post('http://127.0.0.1/agent', body))) };
}

/** A server loses its database for good while a confirmed call runs, as one that crashes does. */
async function crashDuringCall(db) {
  const never = new Promise(() => {});
  let hasCrashed = false;
  const ledger = await sqlLedger({ query: (...query) => (hasCrashed ? never : db.query(...query)) });
  const { run } = serverOn(ledger, () => ((hasCrashed = true), never));
  const approval = answer('crashed', (await run(say('crashed', 'Transfer $400 to Dan'))).interrupts);
  void run(approval);
  await sleep(3 * LEASE);
  return approval;
}

/** Gives the requests that a client of that time may still send. */
async function fillLedger(db) {
  const ledger = await sqlLedger(db);
  const { assistant, run } = serverOn(ledger, () => {});
  const approvalOf = async (thread, text, payload?) =>
    answer(thread, (await run(say(thread, text))).interrupts, payload);

  const message = say('bank', 'Transfer $50 to Alice');
  await run(message);
  const finished = await approvalOf('bank', 'Transfer $200 to Bob', {
    approved: true,
    editedArgs: { amount: 150, recipient: 'Bob' },
  });
  await run(finished);
  await run(say('bank', 'Transfer $5 to Nobody'));
  const declined = await approvalOf('bank', 'Close account ACC123');
  await run({ ...declined, resume: [{ ...declined.resume[0], payload: { approved: false, reason: 'Not yet' } }] });
  const waiting = await approvalOf('bank', 'Transfer $300 to Carol');
  const question = await approvalOf('limit', 'Raise my limit', { approved: true, payload: { limit: 800 } });
  const unknown = await crashDuringCall(db);
  await sweep(ledger);

  // The plan's first step has run, and its second version waits with the other.
  const session = { user: 'ann', conversationId: 'plan', ledger };
  const decisionOn = ({ request }, isApproved) => ({
    requestId: request.id,
    decisions: request.tools.map(({ key, name, id, config }, at) => ({
      key,
      name,
      id,
      config,
      approved: isApproved(at),
    })),
  });
  await assistant.executePlan(
    decisionOn(await assistant.proposePlan(RENT_PLAN, session), (at) => at === 0),
    session,
  );
  const plan = decisionOn(await assistant.proposePlan(RENT_PLAN, session), () => true);

  await runOnce(ledger, ONCE_CALL, () => ({ receipt: 'R-7' }));
  write('calls', await ledger.listCalls({ user: 'ann' }));
  return { message, finished, declined, waiting, question, unknown, plan };
}

const [browser, cluster] = await Promise.all([launch(), startCluster()]);
const db = new pg.Pool({ connectionString: cluster.url });
try {
  write('exports', await exportedNames(release));
  for (const home of Object.keys(HOMES)) await writeStorage(browser, home, db);
  write('requests', await fillLedger(db));
  writeFileSync(fixturePath('ledger.sql'), dumpOf(cluster.url));
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
await Promise.all([browser.close(), db.end()]);
await cluster.stop();
// The crashed server's timers would go on for ever.
process.exit();
