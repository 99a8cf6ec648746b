import { scriptedProvider, type CallResult, type JsonObject, type Provider } from 'tool-confirmation/core';
import { dollars } from './spending.js';
import { understand } from './understand.js';

const HELP = `I can move money, close an account or review your spending. Try:

- Transfer $50 to Alice
- Transfer $200 to Bob
- Close account ACC123
- Review my spending`;

/** The reply is Markdown, and a name is not. */
const literal = (value: unknown): string => String(value).replace(/[\\`*_[\]<>&~|]/g, '\\$&');

function tell({ name, status, args, output, block }: CallResult): string {
  const account = `account **${literal(args.account_id)}**`;
  const recipient = literal(args.recipient);
  if (status === 'succeeded') {
    if (name === 'transfer_funds') return `**${dollars(Number(args.amount))}** is on its way to ${recipient}.`;
    return name === 'close_account' ? `I have closed ${account}.` : literal((output as JsonObject).line);
  }
  if (status === 'failed') return `That did not work. ${literal(block.content).replace('The call failed. ', '')}`;
  if (status === 'unknown') return 'I lost track of that one. Please check your statement before you try again.';
  if (name === 'transfer_funds') return `I have not sent anything to ${recipient}.`;
  return name === 'close_account' ? `Your ${account} stays open.` : 'I have stopped the review.';
}

/** A script that stands in for a language model. `delay` is the pause between its words, in milliseconds. */
export function bankScript(delay = 20): Provider {
  return scriptedProvider(
    ({ text, files = [], results }) => {
      if (results.length) return results.map(tell).join(' ');
      const reading = understand(text);
      const isUnderstood = 'question' in reading || reading.calls.length > 0;
      if (files.length && !isUnderstood) {
        const names = files.map(({ name }) => `**${literal(name)}**`).join(', ');
        return `I have received ${names}. I am a script and cannot look at files, but a real model gets every byte.`;
      }
      if ('question' in reading) return reading.question;
      if (reading.calls.length)
        return { text: reading.calls.length > 1 ? 'Sure, here is what I would do.' : 'Sure.', ...reading };
      return /\b(thanks|thank you)\b/i.test(text) ? 'You are welcome.' : HELP;
    },
    { delay },
  );
}
