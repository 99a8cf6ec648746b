// A host's program, written against the first release. It is handed the `core` entry of one build or another.
import * as z from 'zod/mini';

/** The fixtures' waiting cards have a real deadline, which no run of the tests will reach. */
export const CENTURY = 100 * 365 * 24 * 60 * 60 * 1000;

export const transfer = (amount: number, recipient: string) => ({
  tool: 'transfer_funds',
  args: { amount, recipient },
});

/** `run` does a tool's work, and gets `{tool, args}`. */
export function bankTools({ defineTool }, run) {
  return [
    defineTool({
      name: 'transfer_funds',
      description: 'Sends money.',
      input: z.object({ amount: z.number(), recipient: z.string() }),
      suggestConfirmation: ({ amount }) => amount >= 100,
      async handler({ amount, recipient }) {
        if (recipient === 'Nobody') throw new Error('Unknown recipient');
        await run(transfer(amount, recipient));
        return { sent: amount, to: recipient };
      },
    }),
    defineTool({
      name: 'close_account',
      description: 'Closes an account.',
      input: z.object({ account_id: z.string() }),
      suggestConfirmation: true,
      async handler(args) {
        await run({ tool: 'close_account', args });
        return `Closed ${args.account_id}.`;
      },
    }),
    defineTool({
      name: 'raise_limit',
      description: 'Raises the daily limit.',
      input: z.object({}),
      async handler(_, call) {
        const answer = call.confirmation ?? call.requestConfirmation({ hint: 'How high?', payload: { limit: 500 } });
        if (answer.confirmed) await run({ tool: 'raise_limit', args: answer.payload });
        return { raised: answer.confirmed };
      },
    }),
  ];
}

/** What the model has heard so far: the person's messages, and the status of each result. */
const recap = (messages) =>
  messages.flatMap(({ role, text, results }) =>
    role === 'user' ? text : (results?.map(({ status }) => status) ?? []),
  );

/** A script stands in for a language model. It knows the requests that the test backends know, and a few more. */
export function bankAssistant({ createAssistant, scriptedProvider }, tools) {
  const provider = scriptedProvider(({ text, results, messages }) => {
    if (results.length) return `The calls ended: ${results.map(({ status }) => status).join(', ')}.`;
    const [, amount, recipient] = /^Transfer \$(\d+) to (\w+)$/.exec(text) ?? [];
    const [, account_id] = /^Close account (\w+)$/.exec(text) ?? [];
    if (amount) return { calls: [{ name: 'transfer_funds', args: { amount: Number(amount), recipient } }] };
    if (account_id) return { calls: [{ name: 'close_account', args: { account_id } }] };
    if (text === 'Raise my limit') return { calls: [{ name: 'raise_limit' }] };
    return text === 'Recap' ? recap(messages).join(' | ') : 'Hello! I can transfer funds and close accounts.';
  });
  return createAssistant({ tools, provider, expiresIn: CENTURY, onError() {} });
}

export const RENT_PLAN = {
  id: 'rent',
  title: 'Pay the rent',
  steps: [
    { id: 'deposit', name: 'transfer_funds', args: { amount: 900, recipient: 'Agency' } },
    { id: 'month', name: 'transfer_funds', args: { amount: 450, recipient: 'Landlord' } },
  ],
};

/** A call of someone else's framework, for `runOnce`. */
export const ONCE_CALL = { user: 'ann', conversationId: 'elsewhere', id: 'call_7', name: 'pay', args: { amount: 7 } };
