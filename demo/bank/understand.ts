// A small transfer needs no card, so a guess here would move money. Every word of a message must fit a known request.
import type { JsonObject } from 'tool-confirmation/core';
import { AMOUNT, amountOf, namesCurrency } from './amount.js';
import { isPlainWord, isWrittenAsName, payeeOf } from './payee.js';
import { ASK_FROM } from './tools.js';

interface Call {
  name: string;
  args: JsonObject;
}

/** The calls that a message asks for, or a question to ask back where that is not certain. */
export type Reading = { calls: Call[] } | { question: string };

const whole = (source: string): RegExp => new RegExp(`^(?:${source})$`, 'iu');

const PAY = '(?:transfer|send|pay|wire|give|move)';
const PURPOSE = '(?: for (?:(?:the|my|our|his|her|a) )?(?<purpose>\\S+))?';
const AMOUNT_FIRST = whole(`${PAY} ?(?<sum>${AMOUNT}) (?:over )?to (?<name>.+?)${PURPOSE}`);
const NAME_FIRST = whole(`${PAY} (?:to )?(?<name>.+?) (?<sum>${AMOUNT})${PURPOSE}`);
const ANOTHER_TRANSFER = new RegExp(`^${AMOUNT} to `, 'iu');
const CLOSE = whole(String.raw`close (?:(?:my|the|bank|account|acct|number|no):? )*#?([a-z]*-?\d[\w-]*|acc \d+)`);
const PERIOD = String.raw`(?:the )?(?:last |past )?(?:\d+ months?|month|year)`;
const REVIEW = whole(
  `(?:review|check|analy[sz]e|audit|scan|look at) (?:(?:my|the|all|recent) )*(?:${PERIOD} of )?` +
    `(?:spending|payments|transactions)(?: (?:(?:for|over|from|in|of) )?${PERIOD})?`,
);

const POLITE_QUESTION = '(?:can|could|would|will) you';
const OPENING = `hi|hello|hey|ok|okay|yes|please|pls|kindly|now|just|let['’]s|${POLITE_QUESTION}|i (?:want|need|would like)(?: you)? to|i['’]?d like(?: you)? to`;
const CLOSING = 'please|pls|thanks|thank you|right now|right away|now|today|for me';
const COURTESIES = new RegExp(`^(?:(?:${OPENING})(?: |$))+|(?:(?:^| )(?:${CLOSING}))+$`, 'giu');
const CLAUSE_BREAK = /;|[,.!?&] |(?<!\S)(?:and|then|also)(?!\S)/i;
const LONGEST_MESSAGE = 500;

const NOT_SURE = 'I have not done anything, because I am not sure what you want.';
/** What to ask about a message that was not understood, by what it mentions. */
const QUESTIONS: [RegExp, string][] = [
  [
    /\b(?:transfer|sen[dt]|pay|paid|wire|give|gave|move)|\$\s?\d/i,
    `${NOT_SURE} Should I send money now? Then say just how much and to whom, like “Transfer $1,200.50 to Alice”. The statement lists what has been sent.`,
  ],
  [/\bclos/i, `${NOT_SURE} Should I close an account? Then say just which, like “Close account ACC123”.`],
  [/\b(?:review|spending)/i, `${NOT_SURE} Should I look for unusual payments? Then say “Review my spending”.`],
];

function readTransfer(clause: string): Call | undefined {
  const amountFirst = AMOUNT_FIRST.exec(clause);
  const { sum, name, purpose } = (amountFirst ?? NAME_FIRST.exec(clause))?.groups ?? {};
  if (!sum || !name || (purpose && !isPlainWord(purpose))) return undefined;
  const [amount, recipient] = [amountOf(sum), payeeOf(name)];
  if (amount === undefined || !recipient) return undefined;

  // Only capitals tell "Bob Smith" from "bob quickly", and "Pay Bob 50" from "pay ticket 50". A card shows the doubt.
  const needsCapitals = name.includes(' ') || (!amountFirst && !namesCurrency(sum));
  const hasCapitals = isWrittenAsName(name) && !clause.includes(' To ');
  if (needsCapitals && !hasCapitals && amount < ASK_FROM) return undefined;
  return { name: 'transfer_funds', args: { amount, recipient } };
}

function readClause(clause: string): Call | undefined {
  const account = CLOSE.exec(clause)?.[1];
  if (account) return { name: 'close_account', args: { account_id: account.replace(' ', '').toUpperCase() } };
  if (!REVIEW.test(clause)) return readTransfer(clause);
  const months = Number(/\d+/.exec(clause)?.[0] ?? (/month/i.test(clause) ? 1 : 12));
  return { name: 'review_spending', args: { months } };
}

/** The calls of a message that holds requests and courtesies, and nothing else. */
function callsIn(text: string): Call[] | undefined {
  // "Send $50 to Alice?" may be an echo or a doubt.
  if (text.includes('?') && !new RegExp(`\\b${POLITE_QUESTION}\\b`, 'i').test(text)) return undefined;
  const calls: Call[] = [];
  for (const part of text.split(CLAUSE_BREAK)) {
    const clause = part.replace(/^ +|[ .,!?]+$/g, '').replace(COURTESIES, '');
    if (!clause) continue;
    const continues = calls.at(-1)?.name === 'transfer_funds' && ANOTHER_TRANSFER.test(clause);
    const call = readClause(continues ? `send ${clause}` : clause);
    if (!call) return undefined;
    calls.push(call);
  }
  // A second sum for the same person may correct the first.
  const payees = calls.flatMap(({ args }) => args.recipient ?? []);
  return new Set(payees).size === payees.length ? calls : undefined;
}

function tidy(message: string): string {
  return (
    message
      // Normalising would turn "5²" into "52".
      .replace(/\p{No}/gu, '\ufffd')
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .replace(/^[\s"'“‘`*]+|[\s"'”’`*]+$/g, '')
      .replace(/\n/g, ';')
      .replace(/\s+/g, ' ')
      .replace(/\b(mr|mrs|ms|dr|account no)\. /gi, '$1 ')
  );
}

/** Finds the bank's requests in a message as people type it. */
export function understand(message: string): Reading {
  if (message.length > LONGEST_MESSAGE)
    return { question: 'That is more than I can follow. Could you say it in a line?' };
  const text = tidy(message);
  const calls = callsIn(text);
  if (calls) return { calls };
  const question = QUESTIONS.find(([topic]) => topic.test(text))?.[1];
  return question ? { question } : { calls: [] };
}
