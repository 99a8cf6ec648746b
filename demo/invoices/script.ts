import type { CallResult, PlanStep, ScriptInput, ScriptReply } from 'tool-confirmation/core';
import { creditOwed, invoiceIn, type Books, type Invoice } from './books.js';
import { selectionSchema } from './collectors.js';

const ASKS_FOR_CORRECTION = /^(?!\s*(?:is|are|was|were|why|did|has|have)\b).*\b(?:correct|fix|mend|refund|credit)\b/is;
const DENIES = /\b(?:not|never|no)\b|n['’]t\b/i;

/** What an invoice still needs, by the books alone. A correction that has begun keeps the seats that it set. */
function stepsFor(row: Invoice, books: Books): PlanStep[] {
  const invoice = row.id;
  const hasBegun = row.hasUnsentCorrection && row.seats < row.paidSeats;
  const seats = hasBegun ? row.seats : Math.min(row.seats, books.contract.seats);
  const amount = creditOwed(row, seats, books);
  const calls: Omit<PlanStep, 'id'>[] = [];
  if (seats < row.seats) calls.push({ name: 'correct_seats', args: { invoice, seats } });
  if (amount) calls.push({ name: 'issue_credit', args: { invoice, amount } });
  if (calls.length || row.hasUnsentCorrection) calls.push({ name: 'send_invoice', args: { invoice } });
  // Whatever runs lengthens the journal, so a step that is still needed never has the id of one that is done.
  return calls.map((call) => ({ id: `${call.name}-${books.journal.length}`, ...call }));
}

function tell(results: readonly CallResult[], next?: Invoice): string {
  const done = results.filter(({ status }) => status === 'succeeded').length;
  if (!done) return 'No step ran. Ask again for a plan from the current figures.';
  if (done < results.length) return `${done} of ${results.length} steps ran. Ask again for the rest.`;
  return `Every step ran.${next ? ` ${next.month}'s invoice still needs a correction.` : ''}`;
}

/** A script, not a language model: it plans a correction when a message has one of a few words. */
export function correctionScript(books: Books): (input: ScriptInput) => ScriptReply | undefined {
  return ({ text, context, results }) => {
    const ids = selectionSchema.safeParse(context).data?.invoices.map(({ id }) => id);
    const row = ids?.flatMap((id) => invoiceIn(books, id) ?? []).find((row) => stepsFor(row, books).length);
    if (results.length) return tell(results, row);
    if (!ids || !ASKS_FOR_CORRECTION.test(text) || DENIES.test(text)) return undefined;
    if (!row) return 'No selected invoice bills more seats than the contract covers.';

    // Until the corrected invoice is sent, asking again about this selection gives the plan's next version.
    const id = [row.id, row.correctionsSent, ...ids].join(' ');
    return { plan: { id, title: `Correct ${row.month}'s invoice`, steps: stepsFor(row, books) } };
  };
}
