// Our real server, as two processes on one ledger would run it, behind a line that can fail.
import { PGlite } from '@electric-sql/pglite';
import { text } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { createHandler, sqlLedger, toNodeHandler } from '../../../src/server.js';
import { identify, verdictOn } from '../../node/server/support/approvers.js';
import { post } from '../../node/server/support/wire.js';
import { startSite } from './site.js';

/** A payment below this needs no card. */
export const GATE = 100;
/** A payment above this needs a manager too. */
export const LIMIT = 5000;

const CACHED = { 'cache-control': 'max-age=3600, immutable' };

/** One person's side of the bank. */
class Account {
  /** Each start of the handler. */
  runs = [];
  /** What goes wrong with each request, while it is set. */
  fault;
  /** While it is set, handlers wait for it. */
  hold;
  /** A test sets it from a confirmed "Don't ask again" until that is shown as revoked. */
  mayBeGranted = false;
  held = 0;
  inFlight = 0;
  /** Who has since signed in at this person's browser. Empty is nobody. */
  signedIn;
}

function assistantFor(accounts, remember) {
  const pay = defineTool({
    name: 'pay',
    title: 'Pay {payee} {amount}',
    description: 'Pays someone.',
    input: z.object({ payee: z.string(), amount: z.number() }),
    suggestConfirmation: ({ amount }) => amount >= GATE,
    approval: ({ amount }) => amount > LIMIT && { by: 'manager' },
    remember,
    async handler({ payee, amount }, { user, signal }) {
      const account = accounts.get(user);
      const run = { payee, amount, paid: false, mayBeGranted: account.mayBeGranted };
      account.runs.push(run);
      account.held++;
      await Promise.race([account.hold, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
      account.held--;
      signal.throwIfAborted();
      run.paid = true;
      return { paid: amount };
    },
  });
  const provider = scriptedProvider(({ text, results }) => {
    const calls = [...text.matchAll(/(payee\w+) (\d+)/g)].map(([, payee, amount]) => {
      return { name: 'pay', args: { payee, amount: Number(amount) } };
    });
    return results.length ? 'That is all.' : { text: 'One moment.', calls };
  });
  return createAssistant({ tools: [pay], provider });
}

/** Passes a request on as a proxy does, or fails as one can. */
async function relay(request, response, { fault }, forward) {
  const body = await text(request);
  if (fault === 'request lost') return response.destroy();
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const repeat = fault === 'request repeated' && forward(1, body).then((answer) => answer.text());
  const answer = await forward(0, body, gone.signal);
  if (fault === 'answer lost') {
    await answer.text();
    return response.writeHead(504).end();
  }
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  for await (const chunk of answer.body) {
    if (fault === 'answer cut') return response.write(chunk.slice(0, chunk.length / 2), () => response.destroy());
    response.write(chunk);
  }
  await repeat;
  return response.end();
}

/** `alter` lets a test break the ledger. */
export async function openBank(alter = (ledger) => ledger, { remember = false } = {}) {
  const db = new PGlite();
  const ledger = await sqlLedger(db);
  const accounts = new Map();
  const processes = [0, 1].map(() =>
    createHandler({ assistant: assistantFor(accounts, remember), ledger: alter(ledger), identify }),
  );
  const mounted = processes.map((handler) => toNodeHandler(handler));

  const site = await startSite(async (request, response) => {
    const [, route, name] = request.url.split('/');
    if (route === 'process') return mounted[name](request, response);
    if (route !== 'agent') return response.writeHead(404).end();
    const account = accounts.get(name);
    const headers = { 'content-type': 'application/json', 'x-user': account.signedIn ?? name };
    const forward = (index, body, signal) =>
      fetch(`${site.url}/process/${index}`, { method: 'POST', headers, body, signal });
    account.inFlight++;
    await relay(request, response, account, forward).catch(() => response.destroy());
    return account.inFlight--;
  }, CACHED);

  return {
    site,
    handler: processes[0],
    openAccount: (user) => accounts.set(user, new Account()).get(user),
    callsOf: (user) => ledger.listCalls({ user }),
    /** Two managers say the same at once, one to each process. */
    decide: (record, approved) =>
      Promise.all(
        ['manager-dana', 'manager-eli'].map(async (who, index) =>
          processes[index](post(`${site.url}/approval`, await verdictOn(record, who, approved), { 'x-user': who })),
        ),
      ),
    /** Brings a call's deadline forward to now, unless the call has moved on. */
    expire: (record) => ledger.saveCall({ ...record, version: record.version + 1, deadline: Date.now() }),
    async close() {
      await site.close();
      await Promise.all(processes.map((handler) => handler.close?.()));
      await db.close();
    },
  };
}
