// What must hold after every step. Each function gives a sentence for each breach.
import { GATE, LIMIT } from '../support/bank.js';

/** Nothing runs twice, and a gated payment runs only as it stood on a card when Confirm was pressed, or under a grant. */
export function wrongRuns(runs, confirmed) {
  return runs.flatMap(({ payee, amount, mayBeGranted }, index) => {
    if (runs.findIndex((run) => run.payee === payee) < index) return `${payee} ran twice`;
    const isAllowed =
      amount < GATE ||
      (mayBeGranted && amount <= LIMIT) ||
      confirmed.some((row) => row.payee === payee && row.amount === amount);
    return isAllowed ? [] : `${payee} ran with ${amount}, which nobody confirmed`;
  });
}

/** A large payment runs only if a manager approved it, and never one that was withdrawn, declined or left to expire. */
export function unapprovedRuns(runs, approved, records) {
  return runs.flatMap(({ payee, amount }) => {
    const { status } = records.find(({ proposed }) => proposed.payee === payee) ?? {};
    if (status === 'declined' || status === 'expired') return `${payee} ran, but is ${status}`;
    return amount > LIMIT && !approved.includes(payee) ? `${payee} ran with ${amount}, which no manager approved` : [];
  });
}

/** The ledger names a grant for just the gated payments that nobody confirmed, and a row that has ended says the same. */
export function untoldGrants(rows, runs, confirmed, records) {
  return runs.flatMap(({ payee, amount }) => {
    const isGranted = amount >= GATE && !confirmed.some((row) => row.payee === payee);
    const { grantedBy } = records.find(({ proposed }) => proposed.payee === payee) ?? {};
    if (!!grantedBy !== isGranted) return `${payee} has grantedBy ${grantedBy} in the ledger`;
    const isMistold = (row) => row.payee === payee && row.status === 'succeeded' && row.granted !== isGranted;
    return rows.some(isMistold) ? `The row of ${payee} is wrong about its grant` : [];
  });
}

/** The statuses that the ledger may have, by the status on screen. `none` is a call that it has no record of. */
const AGREEING = {
  pending: ['pending'],
  confirmed: ['pending', 'awaiting', 'queued', 'running'],
  awaiting: ['awaiting'],
  expired: ['expired'],
  // A gated call is announced before its card, while the calls that need none run.
  queued: ['pending', 'queued', 'running'],
  running: ['queued', 'running'],
  succeeded: ['succeeded'],
  failed: ['failed'],
  // A call that Stop cut off before its card came can never be confirmed.
  stopped: ['stopped', 'none', 'pending', 'declined'],
  // A decline that was lost leaves the call waiting, and it can never run.
  declined: ['declined', 'pending'],
};

/** `unknown` claims nothing, so it contradicts nothing. */
export function contradictions(rows, records, runs) {
  return rows.flatMap(({ payee, amount, status }) => {
    if (status === 'unknown' || !payee) return [];
    const recorded = records.find(({ proposed }) => proposed.payee === payee)?.status ?? 'none';
    if (!AGREEING[status]?.includes(recorded)) return `${payee} is shown as ${status}, but the ledger has ${recorded}`;
    const payment = runs.find((run) => run.payee === payee && run.paid);
    if (status !== 'succeeded') return payment ? `${payee} is shown as ${status}, but was paid` : [];
    return payment && payment.amount === (amount ?? payment.amount) ? [] : `${payee} was not paid as shown`;
  });
}
