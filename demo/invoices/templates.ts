import type { Inquiry, Section, Template } from 'tool-confirmation/core';
import { euros, type Books, type Selection } from './books.js';
import type { Change } from './collectors.js';

type Row = { month: string; seats: number; usage: number; total: number };

/** One selected invoice, as the evidence has it. */
interface Facts {
  id: string;
  row: Row;
  change?: Change;
  earlier?: Row;
  contract?: Books['contract'];
  hasUsage: boolean;
}

function factsOf({ context, evidence }: Inquiry): Facts[] {
  const value = <T>(id?: string) => evidence.find((fact) => fact.id === id)?.value as T | undefined;
  return (context as unknown as Selection).invoices.flatMap(({ id }) => {
    const [row, change] = [value<Row>(id), value<Change>(`change-${id}`)];
    if (!row) return [];
    const contract = value<Books['contract']>('contract');
    return { id, row, change, earlier: value<Row>(change?.before), contract, hasUsage: !!value(`usage-${id}`) };
  });
}

const forEachInvoice =
  (say: (facts: Facts) => Section | undefined): Template =>
  (inquiry) =>
    factsOf(inquiry).flatMap((facts) => say(facts) ?? []);

const comparison = forEachInvoice(({ id, row, change, earlier }) => {
  const stated = `${row.month}'s bill is ${euros(row.total)}`;
  if (!change || !earlier) return { kind: 'observation', text: `${stated}.`, cites: [id] };
  const direction = change.total > 0 ? 'higher than' : 'lower than';
  const difference = change.total ? `${euros(Math.abs(change.total))} ${direction}` : 'the same as';
  return {
    kind: 'observation',
    text: `${stated}, ${difference} ${earlier.month}'s.`,
    cites: [id, change.before, `change-${id}`],
  };
});

const causes = forEachInvoice(({ id, row, change }) => {
  if (!change?.seats && !change?.usage) return undefined;
  const moves = (['seats', 'usage'] as const)
    .filter((part) => change[part])
    .map((part) => `${part} ${change[part] > 0 ? 'added' : 'saved'} ${euros(Math.abs(change[part]))}`);
  return { kind: 'interpretation', text: `In ${row.month}, ${moves.join(' and ')}.`, cites: [`change-${id}`] };
});

const overbilling = forEachInvoice(({ id, row, contract }) => {
  if (!contract || row.seats <= contract.seats) return undefined;
  const text = `${row.month} bills ${row.seats} seats, but the contract covers ${contract.seats}. This may be a billing mistake.`;
  return { kind: 'hypothesis', text, cites: [id, 'contract'] };
});

const gaps = forEachInvoice(({ id, row, change, hasUsage }) => {
  if (!change) return { kind: 'missing', text: `There is no invoice before ${row.month}'s to compare it with.` };
  if (!hasUsage || change.usage <= 0) return undefined;
  return { kind: 'missing', text: `Usage by day is not available for ${row.month}.`, cites: [`usage-${id}`] };
});

/** They compare each selected bill with the one before, whatever the question is. */
export const invoiceTemplates: Template[] = [comparison, causes, overbilling, gaps];
