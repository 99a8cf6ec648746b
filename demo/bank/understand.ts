import type { JsonObject } from 'tool-confirmation/core';

/** The calls that a message asks for, or a question to ask back where it could be read in two ways. */
export type Reading = { calls: { name: string; args: JsonObject }[] } | { question: string };

const PAY = '(?:transfer|send|pay|wire|give|move)';
const AMOUNT = String.raw`(-?\s?(?:\$|usd)?\s?-?\.?\d[\d.,]*(?: \d{3}[\d.,]*)*)\s?(?:\$|usd\b|dollars?\b|bucks\b)?`;
const NAME = String.raw`([\p{L}\p{N}][\p{L}\p{M}\p{N}'’.@_ -]*?)`;
const END = String.raw`(?: (?:please|thanks|thank you|now|today|for .*))*$`;

const AMOUNT_FIRST = new RegExp(`\\b${PAY} ?${AMOUNT} (?:over )?to ${NAME}${END}`, 'iu');
const NAME_FIRST = new RegExp(`\\b${PAY} (?:to )?${NAME} ${AMOUNT}${END}`, 'iu');
const ANOTHER_TRANSFER = new RegExp(`^${AMOUNT} to `, 'iu');
const CLOSE = /\bclose (?:(?:my|the|bank|account|acct|number|no\.?):? )*#?([a-z]*[ -]?\d[\w-]*)/i;
const REVIEW = /\b(?:review|check|analy[sz]e|audit|scan)\b.*\b(?:spending|payments|transactions)\b/i;
const CLAUSE_BREAK = /;|[,.!?&] |\b(?:and|then|also)\b/i;
const LONGEST_MESSAGE = 1000;
/** A number with more may be rounded. */
const EXACT_DIGITS = 15;

/** Reads `1,200.50`, `1 200` and `12,50`. Anything else with a separator is ambiguous. */
function amountOf(written: string): number | undefined {
  const digits = written.replace(/[^\d.,]/g, '').replace(/[.,]$/, '');
  if (digits.replace(/\D/g, '').length > EXACT_DIGITS) return undefined;
  const sign = written.includes('-') ? -1 : 1;
  if (/^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d{1,2})?$/.test(digits)) return sign * Number(digits.replaceAll(',', ''));
  return /^\d+,\d{1,2}$/.test(digits) ? sign * Number(digits.replace(',', '.')) : undefined;
}

function personOf(written: string): string {
  const isOneCase = written === written.toLowerCase() || written === written.toUpperCase();
  if (!isOneCase || /[@\d]/.test(written)) return written;
  return written.toLowerCase().replace(/(?<=^|[ '’-])\p{L}/gu, (first) => first.toUpperCase());
}

function readClause(clause: string): Reading {
  const [, amountText, recipient] = AMOUNT_FIRST.exec(clause) ?? [];
  const [, payee = recipient, written = amountText] = (!recipient && NAME_FIRST.exec(clause)) || [];
  if (payee && written) {
    const amount = amountOf(written);
    if (amount === undefined)
      return { question: 'I could not be sure of that amount. Could you write it like $1,200.50?' };
    return { calls: [{ name: 'transfer_funds', args: { amount, recipient: personOf(payee) } }] };
  }
  const account = CLOSE.exec(clause)?.[1];
  if (account)
    return { calls: [{ name: 'close_account', args: { account_id: account.replace(' ', '').toUpperCase() } }] };
  if (REVIEW.test(clause)) {
    const months = Number(/(\d+) months?/i.exec(clause)?.[1] ?? (/last month/i.test(clause) ? 1 : 12));
    return { calls: [{ name: 'review_spending', args: { months } }] };
  }
  if (new RegExp(`\\b${PAY}\\b`, 'i').test(clause)) return { question: 'How many dollars should I send, and to whom?' };
  return /\bclose\b/i.test(clause)
    ? { question: 'Which account should I close? Try “Close account ACC123”.' }
    : { calls: [] };
}

/** Finds the bank's requests in a message as people type it. */
export function understand(message: string): Reading {
  if (message.length > LONGEST_MESSAGE)
    return { question: 'That is more than I can follow. Could you say it in a line?' };
  const text = message
    .normalize('NFKC')
    .replace(/[\p{Cf}"“”`*]/gu, '')
    .replace(/\n/g, ';')
    .replace(/\s+/g, ' ')
    .replace(/\b(mr|mrs|ms|dr|no)\. /gi, '$1 ');
  if (/\b(don['’]?t|do not|never)\b/i.test(text)) return { question: 'Understood. I have not done anything.' };

  const calls = [];
  for (const part of text.split(CLAUSE_BREAK)) {
    const clause = part.replace(/^[ '‘]+|[ .,!?'’]+$/g, '');
    const continues: boolean = calls.at(-1)?.name === 'transfer_funds' && ANOTHER_TRANSFER.test(clause);
    const reading = readClause(continues ? `send ${clause}` : clause);
    if ('question' in reading) return reading;
    calls.push(...reading.calls);
  }
  return { calls };
}
