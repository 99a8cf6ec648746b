// The tools of these tests. The same file runs on the server, and is bundled for the page.
import * as z from 'zod/mini';
import {
  CardUIBuilder,
  createAssistant,
  defineTool,
  scriptedProvider,
  ToolError,
  type Tool,
} from '../../../src/core.js';

/** `ran` hears of each run that takes effect. */
export function toolsFor(ran: (what: string) => unknown): Tool[] {
  const pay = defineTool({
    name: 'pay',
    description: 'Pays Bob.',
    input: z.object({ amount: z.number() }),
    permission: ({ amount }) => (amount === 13 ? 'deny' : 'allow'),
    suggestConfirmation: ({ amount }) => amount >= 100,
    suggestConfirmationUI({ amount }) {
      if (amount > 9000) throw new ToolError('No exchange rate');
      if (amount > 500) return { success: false, ui: new CardUIBuilder().title('Over the limit').build() };
      return { success: true, ui: new CardUIBuilder().title('Confirm payment').content('**Sum:** {amount}').build() };
    },
    async handler({ amount }) {
      if (amount === 7) throw new Error('The bank is shut');
      await ran(`pay ${amount}`);
      return `secret receipt ${amount}`;
    },
    render: {
      result: (_, { amount }) => (amount === 1 ? null : new CardUIBuilder().title(`Receipt for ${amount}`).build()),
      declined: () => 'Nothing was paid',
      error: () => 'Try on Monday',
    },
  });
  const leave = defineTool({
    name: 'leave',
    description: 'Books time off.',
    input: z.object({ amount: z.number() }),
    async handler(_, call) {
      const answer =
        call.confirmation ?? call.requestConfirmation({ hint: 'How many days do you grant?', payload: { days: 0 } });
      await ran(answer.confirmed ? `leave ${answer.payload!.days}` : 'leave refused');
    },
  });
  const wait = defineTool({
    name: 'wait',
    description: 'Works until it is stopped.',
    input: z.object({ amount: z.number() }),
    suggestConfirmation: true,
    handler(_, { progress, signal }) {
      progress(0.5);
      return new Promise((_, reject) =>
        signal.addEventListener('abort', () => (ran('aborted'), reject(signal.reason))),
      );
    },
    render: { queued: () => 'Next in line', progress: ({ progress = 0 }) => `Baking ${progress * 100}%` },
  });
  const secret = () => z.string().register(z.globalRegistry, { format: 'password' });
  const unlock = defineTool({
    name: 'unlock',
    description: 'Unlocks the account.',
    input: z.object({ amount: z.number(), password: secret() }),
    suggestConfirmation: true,
    async handler({ password }, call) {
      const { pin } = call.ask({ hint: 'Enter the code from your phone.', schema: z.object({ pin: secret() }) });
      await ran(`unlock ${password} ${pin}`);
      return `Unlocked with ${password}`;
    },
  });
  const dawdle = defineTool({
    name: 'dawdle',
    description: 'Ends some time after its time limit.',
    input: z.object({ amount: z.number() }),
    suggestConfirmation: true,
    timeout: 50,
    handler: ({ amount }) => new Promise((resolve) => setTimeout(resolve, amount, 'Late receipt')),
  });
  return [pay, leave, wait, unlock, dawdle];
}

/** Its scripted model reads `pay 200, leave 5` as two calls, and then says how they ended. */
export function assistantWith(tools: Tool[]) {
  const provider = scriptedProvider(({ text, results }) =>
    results.length
      ? `Model heard: ${results.map(({ status }) => status).join(', ')}`
      : {
          calls: [...text.matchAll(/(\w+) (\w+)/g)].map(([, name, amount]) => ({
            name: name!,
            args: { amount: Number(amount) || amount!, ...(name === 'unlock' && { password: '' }) },
          })),
        },
  );
  return createAssistant({ tools, provider, concurrency: 1 });
}
