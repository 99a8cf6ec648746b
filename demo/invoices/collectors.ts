import { defineCollector, type Collector, type Evidence } from 'tool-confirmation/core';
import * as z from 'zod/mini';
import { invoiceBefore, invoiceIn, stateOf, totalOf, type Books, type Invoice } from './books.js';

export const invoiceStateSchema = z.object({ id: z.string(), seatCount: z.int(), revision: z.int() });

/** It leaves out `comparedWith`, since a change there does not make a correction stale. */
export const selectionSchema = z.object({ invoices: z.array(invoiceStateSchema) });

type Selected = z.output<typeof selectionSchema>;

/** How a bill differs from the one before, in euros. */
export type Change = { invoice: string; before: string; total: number; seats: number; usage: number };

/** Where the assistant's evidence comes from. */
export function invoiceCollectors(books: Books): Collector[] {
  const selected = ({ invoices }: Selected): Invoice[] => invoices.flatMap(({ id }) => invoiceIn(books, id) ?? []);

  const row = (invoice: Invoice): Evidence => ({
    id: invoice.id,
    label: `${invoice.month} invoice`,
    value: { month: invoice.month, seats: invoice.seats, usage: invoice.usage, total: totalOf(invoice, books) },
    target: { row: invoice.id },
    revision: String(invoice.revision),
  });

  function change(invoice: Invoice): Evidence[] {
    const earlier = invoiceBefore(invoice, books);
    if (!earlier) return [];
    const value: Change = {
      invoice: invoice.id,
      before: earlier.id,
      total: totalOf(invoice, books) - totalOf(earlier, books),
      seats: (invoice.seats - earlier.seats) * books.contract.seatPrice,
      usage: invoice.usage - earlier.usage,
    };
    return [{ id: `change-${invoice.id}`, label: `${invoice.month} change (€)`, value }];
  }

  return [
    defineCollector({
      name: 'The invoices',
      context: selectionSchema,
      current: (context) => ({ invoices: selected(context).map(stateOf) }),
      collect(context) {
        const invoices = selected(context);
        const shown = new Set(invoices.flatMap((invoice) => [invoiceBefore(invoice, books) ?? invoice, invoice]));
        return [...[...shown].map(row), ...invoices.flatMap(change)];
      },
    }),
    defineCollector({
      name: 'The contract',
      context: selectionSchema,
      collect: () => [{ id: 'contract', label: 'Contract', value: { ...books.contract } }],
    }),
    defineCollector({
      name: 'The usage report',
      context: selectionSchema,
      collect(context) {
        if (books.usageServiceDown) throw new Error('The usage service does not answer.');
        return selected(context).map(({ id, month, usage }) => ({
          id: `usage-${id}`,
          label: `Usage in ${month}`,
          value: { euros: usage },
          coverage: 'summary',
        }));
      },
    }),
  ];
}
