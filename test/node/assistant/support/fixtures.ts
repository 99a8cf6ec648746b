import * as z from 'zod';
import { resultText } from '../../../../src/assistant/calls/results.js';
import { defineTool, scriptedProvider, type Provider, type Tool, type ToolDefinition } from '../../../../src/core.js';
import { stringify } from '../../../../src/model/json/json.js';
import { parseJson } from '../../../../src/model/json/parse-json.js';

const payment = z.object({ amount: z.number().positive(), to: z.string() });

export type Payment = z.output<typeof payment>;
export type PayOverrides = Partial<ToolDefinition<typeof payment, unknown>>;

/** A tool that asks first, and the payments that it has made. */
export function payTool(overrides: PayOverrides = {}): { tool: Tool; paid: Payment[] } {
  const paid: Payment[] = [];
  const tool = defineTool({
    name: 'pay',
    description: 'Pays someone.',
    input: payment,
    suggestConfirmation: true,
    handler(input) {
      paid.push(input);
      return `Paid ${input.amount}.`;
    },
    ...overrides,
  });
  return { tool, paid };
}

/** A scripted model that makes the calls which a message lists as JSON, and then repeats what it is told of them. */
export const parrot: Provider = scriptedProvider(({ text, results }) => {
  if (results.length) return results.map(resultText).join('|');
  return text.startsWith('[') ? { calls: parseJson(text) as never } : `You said: ${text}`;
});

/** The message that makes {@link parrot} pay these amounts to Bob. */
export const pay = (...amounts: unknown[]): string =>
  stringify(amounts.map((amount) => ({ name: 'pay', args: { amount, to: 'Bob' } })));

/** A scripted model that says each result in its history, and makes the calls which a message lists as JSON. */
export const historian: Provider = {
  name: 'Scripted',
  async *respond(prompt) {
    const last = prompt.messages.at(-1)!;
    if (last.role === 'user' && last.text.startsWith('[')) return yield* parrot.respond(prompt);
    const results = prompt.messages.flatMap((message) => (message.role === 'tool' ? message.results : []));
    yield { type: 'text', delta: results.map(resultText).join('|') };
  },
};

/** Waits until something has come true. */
export async function until(isTrue: () => unknown): Promise<void> {
  while (!(await isTrue())) await new Promise((resolve) => setTimeout(resolve, 5));
}

/** A promise that a test settles by hand. */
export function latch(): { reached: Promise<void>; open(): void } {
  let open!: () => void;
  return { reached: new Promise((resolve) => (open = resolve)), open };
}
