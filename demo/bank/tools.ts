import { CardUIBuilder, defineTool, type CallInfo, type JsonObject, type Tool } from 'tool-confirmation/core';
import * as z from 'zod/mini';
import { dollars, spendingOver } from './spending.js';

/** Something that the bank really did. */
export interface StatementLine {
  tool: string;
  args: JsonObject;
}

/** Writes a line on the statement of the visitor who made a call. */
export type Book = (line: StatementLine, call: CallInfo) => void | Promise<void>;

/** A smaller transfer needs no card. */
export const ASK_FROM = 100;

const name = (title: string) => z.string().check(z.minLength(1), z.maxLength(80), z.regex(/\S/), z.meta({ title }));

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener('abort', stop);
      resolve();
    }, ms);
    signal.addEventListener('abort', stop, { once: true });
  });
}

/** The bank's tools. `pace` is how long the slow one takes for each month, in milliseconds. */
export function bankTools(book: Book, pace = 400): Tool[] {
  const transferFunds = defineTool({
    name: 'transfer_funds',
    title: 'Send {amount} to {recipient}',
    formats: { amount: { currency: 'USD' } },
    description: 'Sends US dollars from your checking account.',
    risk: 'medium',
    confirmLabel: 'Send money',
    input: z.object({
      amount: z.number().check(z.positive(), z.meta({ title: 'Amount', description: 'In US dollars' })),
      recipient: name('Recipient'),
    }),
    suggestConfirmation: ({ amount }) => amount >= ASK_FROM,
    suggestConfirmationUI: () => ({
      success: true,
      ui: new CardUIBuilder()
        .addField('Route', 'Checking ··4821 → {recipient}')
        .addField('Total', '{amount}', { currency: 'USD' })
        .build(),
    }),
    async handler(args, call) {
      await book({ tool: 'transfer_funds', args }, call);
      return { ok: true, line: `Sent ${dollars(args.amount)} to ${args.recipient}.` };
    },
    render: { result: ({ line }) => line },
  });

  const closeAccount = defineTool({
    name: 'close_account',
    title: 'Close account {account_id}',
    description: 'Closes one of your accounts and moves its balance to checking.',
    risk: 'high',
    confirmLabel: 'Close account',
    cancelLabel: 'Keep it open',
    input: z.object({ account_id: name('Account') }),
    suggestConfirmation: true,
    suggestConfirmationUI: () => ({
      success: true,
      ui: new CardUIBuilder().addAlert('Once closed, {account_id} cannot be reopened.', { variant: 'warning' }).build(),
    }),
    async handler(args, call) {
      await book({ tool: 'close_account', args }, call);
      return { ok: true, line: `Closed account ${args.account_id}.` };
    },
    render: { result: ({ line }) => line },
  });

  const reviewSpending = defineTool({
    name: 'review_spending',
    title: 'Review spending',
    description: 'Looks through recent months for unusual payments.',
    risk: 'low',
    input: z.object({ months: z.int().check(z.minimum(1), z.maximum(24), z.meta({ title: 'Months' })) }),
    async handler(args, call) {
      for (let month = 0; month < args.months; month++) {
        call.progress(month / args.months, `Reading month ${month + 1} of ${args.months}`);
        await pause(pace, call.signal);
      }
      await book({ tool: 'review_spending', args }, call);
      return spendingOver(args.months);
    },
  });

  return [transferFunds, closeAccount, reviewSpending];
}
