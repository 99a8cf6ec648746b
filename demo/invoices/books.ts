/** One month's bill. Its revision rises with every change. */
export interface Invoice {
  id: string;
  month: string;
  seats: number;
  /** In euros. */
  usage: number;
  revision: number;
}

/** A customer's records. */
export interface Books {
  /** Oldest first. */
  invoices: Invoice[];
  contract: { seats: number; seatPrice: number };
  /** What the assistant's tools have done. */
  journal: string[];
  usageServiceDown: boolean;
}

/** The page's `pageContext`. */
export interface Selection {
  label: string;
  invoices: Pick<Invoice, 'id' | 'revision'>[];
}

export function sampleBooks(): Books {
  return {
    invoices: [
      { id: 'INV-0110', month: 'January', seats: 12, usage: 31, revision: 1 },
      { id: 'INV-0211', month: 'February', seats: 12, usage: 34, revision: 1 },
      { id: 'INV-0312', month: 'March', seats: 15, usage: 48, revision: 1 },
      { id: 'INV-0413', month: 'April', seats: 12, usage: 36, revision: 1 },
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

export function selectionOf(invoices: Invoice[]): Selection | undefined {
  if (!invoices.length) return undefined;
  return {
    label: `${invoices.map(({ month }) => month).join(', ')} ${invoices.length > 1 ? 'invoices' : 'invoice'}`,
    invoices: invoices.map(({ id, revision }) => ({ id, revision })),
  };
}
