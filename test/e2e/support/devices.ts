// Our real server on PGlite, and people who reach it from several browsers.
import { PGlite } from '@electric-sql/pglite';
import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { createAssistant, defineTool, scriptedProvider } from '../../../src/core.js';
import { createHandler, sqlLedger, toNodeHandler } from '../../../src/server.js';
import { identify, over500, verdictOn } from '../../node/server/support/approvers.js';
import { post } from '../../node/server/support/wire.js';
import { launch, visit } from './browser.js';
import { pageWith, startSite } from './site.js';

/** A scripted model: "Pay 200" proposes that payment, and anything else is repeated. */
const provider = scriptedProvider(({ text, results }) => {
  const amount = Number(/^Pay (\d+)/.exec(text)?.[1]);
  if (results.length) return `The payment has ${results[0].status === 'succeeded' ? 'gone out' : 'not been made'}.`;
  return amount ? { text: 'One moment.', calls: [{ name: 'pay', args: { amount } }] } : `You said: ${text}`;
});

export async function startDevices() {
  const people = new Map();
  const pay = defineTool({
    name: 'pay',
    title: 'Pay {amount}',
    description: 'Pays the bill.',
    input: z.object({ amount: z.number() }),
    suggestConfirmation: true,
    approval: over500,
    async handler({ amount }, { user }) {
      people.get(user).paid.push(amount);
      await people.get(user).hold;
      return { paid: amount };
    },
  });
  const db = new PGlite();
  const [ledger, browser] = await Promise.all([sqlLedger(db), launch()]);
  const handler = createHandler({ assistant: createAssistant({ tools: [pay], provider }), ledger, identify });
  const site = await startSite(toNodeHandler(handler));

  /** Someone new. `device` opens their chat in a browser that shares nothing with any other. */
  function person(t) {
    const user = randomUUID();
    const self = {
      user,
      paid: [],
      /** While it is set, payments wait for it. */
      hold: undefined,
      device(attributes = 'history', { lang, ...options } = {}) {
        const chat = `<assistant-chat endpoint="/agent" headers='{"x-user":"${user}"}' ${attributes}></assistant-chat>`;
        const log = `<script>opened = []; addEventListener('assistant-conversation', (e) => opened.push(e.detail.id))</script>`;
        return visit(t, browser, site.add(pageWith(log + chat, { lang })), options);
      },
      /** Has an approver decide this person's latest call, and gives its record. */
      async decidedBy(approver, approved = true, reason = '') {
        const latest = async () => (await ledger.listCalls({ user })).at(-1);
        const verdict = await verdictOn(await latest(), approver, approved, reason);
        await handler(post(`${site.url}/approval`, verdict, { 'x-user': approver }));
        return latest();
      },
      /** Puts a conversation in the ledger, as another device would have. */
      async said(threadId, content) {
        const body = JSON.stringify({ threadId, runId: 'r', messages: [{ id: randomUUID(), role: 'user', content }] });
        const headers = { 'content-type': 'application/json', 'x-user': user };
        await (await handler(new Request(site.url, { method: 'POST', headers, body }))).text();
      },
    };
    return people.set(user, self).get(user);
  }

  return {
    person,
    browser,
    site,
    ledger,
    async close() {
      await Promise.all([browser.close(), site.close(), handler.close()]);
      await db.close();
    },
  };
}

/** A property of the page's chat. */
export const propertyOf = (page, name) => page.locator('assistant-chat').evaluate((chat, key) => chat[key], name);

/** The person comes back to a page. A browser without a screen never hides one. */
export const lookAt = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
