import { defineTool, ToolError, type Json, type Tool } from 'tool-confirmation/core';
import * as z from 'zod/mini';
import { creditOwed, euros, invoiceIn, stateOf, type Books, type Invoice } from './books.js';
import { selectionSchema } from './collectors.js';

const invoice = z.string().check(z.meta({ title: 'Invoice' }));

/** The tools of a correction. They change `books`, and then call `onChange`. */
export function correctionTools(books: Books, onChange: () => void): Tool[] {
  function find(id: string): Invoice {
    const found = invoiceIn(books, id);
    if (!found) throw new ToolError(`There is no invoice ${id}.`);
    return found;
  }

  function enter(line: string): string {
    books.journal.push(line);
    onChange();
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
      if (seats >= row.seats) throw new ToolError(`${invoice} bills ${row.seats} seats. A correction must bill fewer.`);
      Object.assign(row, { seats, revision: row.revision + 1, hasUnsentCorrection: true });
      return { line: enter(`${invoice} now bills ${seats} seats.`), state: stateOf(row) };
    },
    render: { result: ({ line }) => line },
    // The plan's later steps expect the revision that this one made.
    nextContext: (context: Json, { state }) => ({
      invoices: selectionSchema.parse(context).invoices.map((row) => (row.id === state.id ? state : row)),
    }),
  });

  const issueCredit = defineTool({
    name: 'issue_credit',
    title: 'Credit {amount}',
    description: 'Credits what the customer has overpaid.',
    input: z.object({ invoice, amount: z.number().check(z.positive(), z.meta({ title: 'Amount' })) }),
    formats: { amount: { currency: 'EUR' } },
    editable: false,
    handler({ invoice, amount }) {
      const row = find(invoice);
      // The amount was worked out before the person could edit the seats.
      const owed = creditOwed(row, row.seats, books);
      if (amount !== owed) {
        throw new ToolError(
          `With ${row.seats} seats, ${euros(owed)} is owed, not ${euros(amount)}. Nothing was credited.`,
        );
      }
      row.credited += amount;
      return { ok: true, line: enter(`Credited ${euros(amount)} for ${invoice}.`) };
    },
    render: { result: ({ line }) => line },
  });

  const sendInvoice = defineTool({
    name: 'send_invoice',
    title: 'Send the corrected invoice',
    description: 'Sends an invoice to the customer.',
    input: z.object({ invoice }),
    editable: false,
    handler({ invoice }) {
      const row = find(invoice);
      Object.assign(row, { hasUnsentCorrection: false, correctionsSent: row.correctionsSent + 1 });
      return { ok: true, line: enter(`Sent ${invoice} to the customer.`) };
    },
    render: { result: ({ line }) => line },
  });

  return [correctSeats, issueCredit, sendInvoice];
}
