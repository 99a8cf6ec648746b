import { MemoryLedger } from '../../../../src/assistant/calls/memory-ledger.js';
import { createAssistant, type AssistantOptions } from '../../../../src/core.js';
import { createHandler, type HandlerOptions } from '../../../../src/server.js';
import { parrot, payTool, type PayOverrides } from '../../assistant/support/fixtures.js';
import { post, readRun, type Wire } from './wire.js';

export interface BankOptions extends Partial<Omit<HandlerOptions, 'assistant'>> {
  tool?: PayOverrides;
  assistant?: Partial<AssistantOptions>;
}

/** A handler whose tool asks first from 100 up, with a scripted model. The header `x-user` signs in. */
export function bank({ tool: overrides, assistant, ledger = new MemoryLedger(), ...options }: BankOptions = {}) {
  const { tool, paid } = payTool({ suggestConfirmation: ({ amount }) => amount >= 100, ...overrides });
  const faults: unknown[] = [];
  const handler = createHandler({
    assistant: createAssistant({
      tools: [tool],
      provider: parrot,
      onError: (error) => faults.push(error),
      ...assistant,
    }),
    ledger,
    identify: ({ headers }) => headers.get('x-user'),
    ...options,
  });
  const send = (body: Wire, user = 'ann', path = '') =>
    handler(post(`https://bank.example/${path}`, body, { 'x-user': user }));
  const run = (body: Wire, user?: string) => readRun(send(body, user));
  const callsOf = async (body: Wire, user?: string): Promise<Wire[]> =>
    ((await (await send({ statusOf: [], ...body }, user)).json()) as Wire).calls;
  return { handler, ledger, paid, faults, send, run, callsOf };
}

/** The status and the code of a refusal. */
export async function refusalOf(pending: Response | Promise<Response>): Promise<[number, string]> {
  const response = await pending;
  return [response.status, ((await response.json()) as Wire).code];
}

export const textOf = ({ events }: { events: Wire[] }): string =>
  events.flatMap(({ type, delta }) => (type === 'TEXT_MESSAGE_CONTENT' ? delta : [])).join('');
