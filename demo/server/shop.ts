import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { createAssistant, defineTool, scriptedProvider, type CallResult } from 'tool-confirmation/core';
import { createHandler, type Ledger } from 'tool-confirmation/server';
import * as z from 'zod/mini';
import { amountOf } from '../bank/amount.js';
import type { Book } from '../bank/tools.js';

/** A larger refund needs a manager. */
const LIMIT = 500;

const HELP = 'I can refund an order, or close your account. Try “Refund €100 for order A-1042”.';

/** Each visitor has a shop of their own, as the tenants of a real service would. */
const shopOf = (visitor: string): string => createHash('sha256').update(visitor).digest('hex').slice(0, 10);

export const customerOf = (visitor: string) => ({ id: `alice@${shopOf(visitor)}`, name: 'Alice' });
const managerOf = (visitor: string) => ({ id: `dana@${shopOf(visitor)}`, name: 'Dana', roles: ['manager'] });

function shopTools(book: Book) {
  const issueRefund = defineTool({
    name: 'issue_refund',
    title: 'Refund {amount}',
    description: 'Pays money back to the card that was used for an order.',
    formats: { amount: { currency: 'EUR' } },
    risk: 'medium',
    input: z.object({
      order: z.string().check(z.regex(/^[A-Z]-\d{1,6}$/), z.meta({ title: 'Order' })),
      amount: z.number().check(z.positive(), z.meta({ title: 'Amount' })),
    }),
    approval: ({ amount }) => (amount > LIMIT ? { by: 'manager' } : undefined),
    suggestConfirmation: () => true,
    async handler(args, call) {
      await book({ tool: 'issue_refund', args }, call);
      return { refunded: true };
    },
  });
  const closeAccount = defineTool({
    name: 'close_account',
    title: 'Close the account',
    description: 'Deletes the account and its order history. This cannot be undone.',
    risk: 'high',
    input: z.object({}),
    approval: () => ({ by: 'manager' }),
    async handler(args, call) {
      await book({ tool: 'close_account', args }, call);
      return { closed: true };
    },
  });
  return [issueRefund, closeAccount];
}

function tell({ status }: CallResult): string {
  if (status === 'awaiting') return 'That needs a manager, so nothing has happened yet. You can leave this page.';
  if (status === 'unknown') return 'I lost track of that one. Please check before you try again.';
  return status === 'succeeded' ? 'Done.' : 'That has not happened.';
}

/** A script that stands in for a language model. */
const shopScript = scriptedProvider(
  ({ text, results }) => {
    if (results.length) return results.map(tell).join(' ');
    if (/\bclose\b.*\baccount\b/i.test(text)) return { calls: [{ name: 'close_account', args: {} }] };
    const [order] = /\b[A-Z]-\d{1,6}\b/i.exec(text) ?? [];
    const sums = text.replace(order ?? '', '').match(/-?\d(?:[\d., ]*\d)?/g) ?? [];
    const amount = sums.length === 1 ? amountOf(sums[0]) : undefined;
    if (!/\brefund\b/i.test(text) || !order || !amount) return HELP;
    return { calls: [{ name: 'issue_refund', args: { order: order.toUpperCase(), amount } }] };
  },
  { delay: 20 },
);

/** The shop's handler. One visitor plays both people, so a header says which. A real host takes roles from its session. */
export function shopHandler(ledger: Ledger, book: Book, visitorOf: (request: IncomingMessage) => string) {
  return createHandler<IncomingMessage>({
    assistant: createAssistant({ tools: shopTools(book), provider: shopScript, exposeErrors: false }),
    ledger,
    identify: ({ headers }, request) =>
      (headers.get('x-demo-person') === 'manager' ? managerOf : customerOf)(visitorOf(request)),
    canApprove: (approver, record) => approver.id.split('@')[1] === record.user.split('@')[1],
  });
}
