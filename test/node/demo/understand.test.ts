import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { understand } from '../../../demo/bank/understand.js';

const transfer = (amount: number, recipient: string) => ({ name: 'transfer_funds', args: { amount, recipient } });
const review = (months: number) => ({ name: 'review_spending', args: { months } });
const close = { name: 'close_account', args: { account_id: 'ACC123' } };

const READINGS: [string[], object[]][] = [
  [
    [
      'Transfer $50 to Alice',
      ' transfer  50 dollars to alice. ',
      'TRANSFER $50.00 TO ALICE!',
      'Could you send Alice $50, please?',
      'Hi! Can you please send $50 to Alice for lunch? Thanks.',
      "I'd like to wire USD 50 to Alice today",
      'Pay Alice 50',
      '“Transfer ＄５０ to Alice”',
      '\ufeffpay 50$ to Alice thanks',
      '`Transfer $ 50\u00a0to Alice`',
    ],
    [transfer(50, 'Alice')],
  ],
  [['Transfer $1,200.50 to José García', 'send 1 200,50 to josé garcía'], [transfer(1200.5, 'José García')]],
  [["Send $5 to Mary-Jane O'Neil"], [transfer(5, "Mary-Jane O'Neil")]],
  [['Send $5 to Dr. Ludwig van Beethoven'], [transfer(5, 'Dr Ludwig van Beethoven')]],
  [['Send $0.50 to ann@example.com', 'Send $.5 to ann@example.com.'], [transfer(0.5, 'ann@example.com')]],
  [['Send $5 to 田中'], [transfer(5, '田中')]],
  [['Transfer -$5 to Bob', 'Transfer $-5 to Bob'], [transfer(-5, 'Bob')]],
  [['Close account ACC123', 'please close my account acc123.', 'close ACC 123', 'Close account no. ACC123'], [close]],
  [
    ['Transfer $500 to Charlie and close account ACC123', 'transfer $500 to charlie, then close account #acc123'],
    [transfer(500, 'Charlie'), close],
  ],
  [
    ['Send $5 to Ann and $6 to Bob', 'Pay Ann $5\nPay Bob $6'],
    [transfer(5, 'Ann'), transfer(6, 'Bob')],
  ],
  [['Review my spending', 'Can you check my recent payments?'], [review(12)]],
  [['Review my spending for the last 3 months', 'analyse my last 3 months of spending'], [review(3)]],
  [['Review my spending last month'], [review(1)]],
  [['Hello', 'Thanks!', 'What can you do?', ''], []],
];

/** The phrasings are model-made. */
const DOUBTS = {
  questions: [
    'Did you send $50 to Alice?',
    'did you send $50 to alice',
    'Send $50 to Alice?',
    'Should I send $50 to Alice',
    'Can I send $50 to Alice?',
    'How do I transfer $50 to Alice?',
    'Why would you send $50 to Alice?',
    'Can you tell me whether to send $50 to Alice?',
    'What happens when I close account ACC123?',
    'Did you review my spending?',
  ],
  negations: [
    'Don’t transfer $5 to Bob',
    'Cancel the transfer $50 to Alice',
    'Stop, send $50 to Alice was a mistake',
    'I won’t pay Alice $50',
    'No need to send $50 to Alice',
    'Send $50 to Alice. No.',
    'Send $50 to Alice NOT',
    'Send $50 to Alice, just kidding',
    'Send $50 to nobody',
    '~~Send $50 to Alice~~',
    'Do not close account ACC123',
  ],
  'the past, and what others said': [
    'I sent $50 to Alice',
    'I asked you to send $50 to Alice',
    'Transfer $50 to Alice failed',
    'Transfer $50 to Alice was wrong',
    'Bob said "send $50 to Alice"',
    'Thanks for the transfer $50 to Alice',
  ],
  corrections: [
    'Send $50 to Bob instead',
    'send $50 to bob instead',
    'Send $500 To Bob Instead',
    'No, send $50 to Bob',
    'Actually send $50 to Bob',
    'Send $50 to Alice, I mean Bob',
    'Send $50 to Alice, sorry, $60',
    'Send $50 to Alice. Send $60 to Alice',
    'Send $50 to Alice not Bob',
  ],
  'payees that are unclear': [
    'Send $50 to Alice and Bob',
    'Send $50 to Alice, Bob',
    'Send $50 to Alice or Bob',
    'Send $50 to Alice/Bob',
    'Send Alice and Bob $50 each',
    'Send $50 to Alice’s landlord',
    'Send $50 to Alice from Bob',
    'Send $50 to him',
    'Send me $50',
    'Send $50 to my mum',
    'send $50 to bob quickly',
    'Send $50 To Bob Quickly',
    'Send $50',
    'pay ticket 50',
    'Close it',
    'Close account ACC123 or ACC124',
  ],
  'conditions and times': [
    'If I get paid, send $50 to Alice',
    'Send $50 to Alice if she asks',
    'Send $50 to Alice, unless it is late',
    'Send $50 to Alice for rent when it is due',
    'Send $50 to Alice tomorrow',
    'Send $50 to Alice Friday',
    'Tomorrow, send $50 to Alice',
    'Send $50 to Alice every month',
    'Send $50 to Alice for 3 months',
    'Send $50 to Alice twice',
    'Remind me to send $50 to Alice',
    'Close account ACC123 next week',
  ],
  'odd amounts': [
    'Transfer $1.200 to Bob',
    'Transfer €50 to Bob',
    'Transfer 50 cents to Bob',
    'Transfer CA$50 to Bob',
    'Pay Bob 50 euros',
    'Pay Bob EUR 500',
    'Send $5k to Bob',
    'Send $5 million to Bob',
    'Send 50% to Bob',
    'Send $5-10 to Bob',
    'Send $5*2 to Bob',
    'Send $5² to Bob',
    'Send $5½ to Bob',
    'Send $1e1 to Bob',
    'Send $050 to Bob',
    'Send $5,6 to Bob',
    'Send $5.005 to Bob',
    'Send $5 50 to Bob',
    'Send $1200 500 to Bob',
    'Send about $50 to Bob',
    'Send fifty dollars to Bob',
    'Send $9007199254740993 to Bob',
  ],
};

describe("The bank's script", () => {
  for (const [messages, calls] of READINGS) {
    for (const message of messages) it(`reads ${message}`, () => assert.deepEqual(understand(message), { calls }));
  }

  for (const [kind, messages] of Object.entries(DOUBTS)) {
    it(`asks back about ${kind}`, () => {
      const guessed = messages.filter((message) => !understand(message).question?.includes('?'));
      assert.deepEqual(guessed, []);
    });
  }

  it('sends nothing where a word that it does not know stands before or after a request', () => {
    const word = fc.stringMatching(/^[a-z]{0,4}q[a-z]{0,4}$/);
    const gap = fc.constantFrom(' ', ', ', '. ', '\n', ' and ');
    const request = fc.constantFrom('Send $50 to Alice', 'send 50 to alice', 'Pay Alice $50', 'Close account ACC123');
    const property = fc.property(word, gap, request, (word, gap, request) =>
      [word + gap + request, request + gap + word].every((message) => 'question' in understand(message)),
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
