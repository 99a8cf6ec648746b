// Runs in Node. Each role in an address gets an office, whose calls await that role.
import { PGlite } from '@electric-sql/pglite';
import { sqlLedger, toNodeHandler } from '../../../src/server.js';
import { pay } from '../../node/assistant/support/fixtures.js';
import { office } from '../../node/server/support/office.js';

const ledger = await sqlLedger(new PGlite());
const offices = new Map();
const tool = { title: 'Pay {amount}', formats: { amount: { currency: 'EUR' } } };

/** Besides the server's routes, `ask/AMOUNT` makes a call await approval, and `paid` lists the amounts that have run. */
export async function serve(request, response) {
  const [, , role, route, amount] = request.url.split('/');
  if (!offices.has(role)) offices.set(role, office({ ledger, tool: { ...tool, approval: () => ({ by: role }) } }));
  const { handler, ask, paid } = offices.get(role);
  if (route !== 'ask' && route !== 'paid') return toNodeHandler(handler)(request, response);
  if (route === 'ask') await ask(pay(Number(amount)));
  response.writeHead(200, { 'cache-control': 'no-store' }).end(JSON.stringify(paid.map((call) => call.amount)));
}
