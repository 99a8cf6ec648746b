import * as z from 'zod/mini';

/** One month's bill. Sums are in euros, and the revision rises with every change to what it bills. */
const invoiceSchema = z.object({
  id: z.string(),
  month: z.string(),
  seats: z.number(),
  usage: z.number(),
  revision: z.number(),
  /** What the customer paid for, before any correction. */
  paidSeats: z.number(),
  credited: z.number(),
  hasUnsentCorrection: z.boolean(),
  correctionsSent: z.number(),
});

/** A customer's records. */
export const booksSchema = z.object({
  /** Oldest first. */
  invoices: z.array(invoiceSchema),
  contract: z.object({ seats: z.number(), seatPrice: z.number() }),
  /** What the assistant's tools have done. */
  journal: z.array(z.string()),
  usageServiceDown: z.boolean(),
});

export type Invoice = z.output<typeof invoiceSchema>;
export type Books = z.output<typeof booksSchema>;

/** An invoice as it stood at some time. */
export type InvoiceState = { id: string; seatCount: number; revision: number };

/** The page's `pageContext`. It names all that an answer rests on, so that the chat can tell when any of it changes. */
export interface Selection {
  label: string;
  invoices: InvoiceState[];
  comparedWith: InvoiceState[];
}

function paidInvoice(id: string, month: string, seats: number, usage: number): Invoice {
  const uncorrected = { paidSeats: seats, credited: 0, hasUnsentCorrection: false, correctionsSent: 0 };
  return { id, month, seats, usage, revision: 1, ...uncorrected };
}

export function sampleBooks(): Books {
  return {
    invoices: [
      paidInvoice('INV-0110', 'January', 12, 31),
      paidInvoice('INV-0211', 'February', 12, 34),
      paidInvoice('INV-0312', 'March', 15, 48),
      paidInvoice('INV-0413', 'April', 12, 36),
    ],
    contract: { seats: 12, seatPrice: 9 },
    journal: [],
    usageServiceDown: false,
  };
}

export const euros = (amount: number): string => `€${amount.toLocaleString('en-GB')}`;

export const totalOf = ({ seats, usage }: Invoice, { contract }: Books): number => seats * contract.seatPrice + usage;

export const invoiceIn = (books: Books, id: string): Invoice | undefined =>
  books.invoices.find((invoice) => invoice.id === id);

export const invoiceBefore = (invoice: Invoice, { invoices }: Books): Invoice | undefined =>
  invoices[invoices.indexOf(invoice) - 1];

/** What the customer has paid beyond `seats`, and has not yet been credited. */
export const creditOwed = ({ paidSeats, credited }: Invoice, seats: number, { contract }: Books): number =>
  Math.max(0, (paidSeats - seats) * contract.seatPrice - credited);

/** A change by hand restates what was billed and paid. Credits that were issued stand. */
export function restateSeats(invoice: Invoice, seats: number): void {
  Object.assign(invoice, { seats, paidSeats: seats, revision: invoice.revision + 1 });
}

export const stateOf = ({ id, seats, revision }: Invoice): InvoiceState => ({ id, seatCount: seats, revision });

export function selectionOf(invoices: Invoice[], books: Books): Selection | undefined {
  if (!invoices.length) return undefined;
  const earlier = invoices.flatMap((invoice) => invoiceBefore(invoice, books) ?? []);
  return {
    label: `${invoices.map(({ month }) => month).join(', ')} ${invoices.length > 1 ? 'invoices' : 'invoice'}`,
    invoices: invoices.map(stateOf),
    comparedWith: earlier.filter((invoice) => !invoices.includes(invoice)).map(stateOf),
  };
}
