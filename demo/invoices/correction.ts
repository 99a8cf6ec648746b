import {
  defineTool,
  type Json,
  type Plan,
  type ScriptInput,
  type ScriptReply,
  type Tool,
} from 'tool-confirmation/core';
import * as z from 'zod/mini';
import { euros, invoiceIn, type Books, type Invoice } from './books.js';
import { selectionSchema } from './collectors.js';

const invoice = z.string().check(z.meta({ title: 'Invoice' }));

/** The tools of a correction. They change `books`. */
export function correctionTools(books: Books): Tool[] {
  function find(id: string): Invoice {
    const found = invoiceIn(books, id);
    if (!found) throw new Error(`There is no invoice ${id}.`);
    return found;
  }

  function enter(line: string): string {
    books.journal.push(line);
    return line;
  }

  const correctSeats = defineTool({
    name: 'correct_seats',
    title: 'Bill {seats} seats on {invoice}',
    description: 'Changes the seats that an invoice bills.',
    input: z.object({ invoice, seats: z.int().check(z.minimum(0), z.maximum(999), z.meta({ title: 'Seats' })) }),
    editable: ['seats'],
    handler({ invoice, seats }) {
      const row = find(invoice);
      Object.assign(row, { seats, revision: row.revision + 1 });
      return { line: enter(`${invoice} now bills ${seats} seats.`), id: row.id, revision: row.revision };
    },
    render: { result: ({ line }) => line },
    // The plan's later steps expect the revision that this one made.
    nextContext: (context: Json, { id, revision }) => ({
      invoices: selectionSchema.parse(context).invoices.map((row) => (row.id === id ? { id, revision } : row)),
    }),
  });

  const issueCredit = defineTool({
    name: 'issue_credit',
    title: 'Credit €{amount}',
    description: 'Issues a credit note for an invoice.',
    input: z.object({ invoice, amount: z.number().check(z.positive(), z.meta({ title: 'Amount' })) }),
    editable: ['amount'],
    handler: ({ invoice, amount }) => enter(`Credited ${euros(amount)} for ${find(invoice).id}.`),
  });

  const sendInvoice = defineTool({
    name: 'send_invoice',
    title: 'Send the corrected invoice',
    description: 'Sends an invoice to the customer.',
    input: z.object({ invoice }),
    editable: false,
    handler: ({ invoice }) => enter(`Sent ${find(invoice).id} to the customer.`),
  });

  return [correctSeats, issueCredit, sendInvoice];
}

/** A script, not a language model: it plans a correction when a message has one of a few words. */
export function correctionScript(books: Books): (input: ScriptInput) => ScriptReply | undefined {
  /** The last plan, until all its steps have run, and the invoices that were selected for it. */
  let unfinished: { plan: Plan; selected: string } | undefined;

  return ({ text, context, results }) => {
    const ids = selectionSchema.safeParse(context).data?.invoices.map(({ id }) => id);
    const { seats, seatPrice } = books.contract;
    const wrong = ids?.flatMap((id) => invoiceIn(books, id) ?? []).find((row) => row.seats > seats);
    if (results.length) {
      const done = results.filter(({ status }) => status === 'succeeded').length;
      if (!done) return 'Nothing was changed. Ask again for a new plan.';
      if (done < results.length) return `${done} of ${results.length} steps ran. Ask again for the rest.`;
      unfinished = undefined;
      return `Every step ran.${wrong ? ` ${wrong.month}'s invoice still bills too many seats.` : ''}`;
    }
    if (!ids || !/\b(correct|fix|mend|refund|credit)\b/i.test(text) || /^\s*(is|are|why)\b/i.test(text)) return;

    // The assistant leaves out the steps that are done.
    if (!wrong && unfinished?.selected === ids.join()) return { plan: unfinished.plan };
    if (!wrong) return 'No selected invoice bills more seats than the contract covers.';
    const invoice = wrong.id;
    const steps = [
      { id: 'seats', name: 'correct_seats', args: { invoice, seats } },
      { id: 'credit', name: 'issue_credit', args: { invoice, amount: (wrong.seats - seats) * seatPrice } },
      { id: 'send', name: 'send_invoice', args: { invoice } },
    ];
    // Until a step has run, asking again revises the same plan.
    const plan = { id: `${invoice}-${books.journal.length}`, title: `Correct ${wrong.month}'s invoice`, steps };
    unfinished = { plan, selected: ids.join() };
    return { plan };
  };
}
