import type { ProviderStatus } from '../model/answer/answer.js';
import { randomId } from '../model/id.js';
import type { Json } from '../model/json/json.js';
import type { Transport, TransportEvent, Turn } from '../model/transport.js';
import type { Collector } from './answers/collector.js';
import { AssistantLoop } from './loop/assistant-loop.js';
import { MemoryLedger, type LedgerSnapshot } from './calls/memory-ledger.js';
import { operationsOf, type Operations, type Setup } from './operations.js';
import { pageRun } from './page/page-run.js';
import type { Provider } from './loop/provider.js';
import { atLeastOne, lifecycleOf, type LifecycleOptions } from './calls/turn-context.js';
import { ActiveTurns } from './loop/active-turns.js';
import { streamOf } from './shared/stream.js';

/** What {@link createAssistant} takes. */
export interface AssistantOptions extends LifecycleOptions {
  /** Of a list, the first that is available answers. `{name, available: false}` stands for one that is not configured. */
  provider: Provider | readonly (Provider | { name: string; available: false })[];
  /** Where the evidence for cited answers comes from, and what tells that a plan has gone stale. */
  collectors?: readonly Collector[];
  /** How many replies the model may give before the person next acts. 8 by default. */
  maxSteps?: number;
}

/** Tools and a model. Give it to a chat as its `transport`, or to `createHandler` on a server. */
export interface Assistant extends Transport, Operations {
  readonly providers: readonly ProviderStatus[];
  /** @internal */
  readonly setup: Setup;
}

const isAvailable = (entry: unknown): entry is Provider => typeof (entry as Provider | null)?.respond === 'function';

/** Makes an assistant that asks the person before it runs a tool that needs it. */
export function createAssistant(options: AssistantOptions): Assistant {
  const { maxSteps = 8, collectors = [] } = options;
  if (collectors.some((collector) => !collector?.context?._zod)) {
    throw new TypeError('collectors must be made with defineCollector().');
  }
  const listed = [options.provider].flat();
  const provider = listed.find(isAvailable);
  if (!provider || listed.some((entry) => !isAvailable(entry) && entry?.available !== false)) {
    throw new TypeError('provider must come from scriptedProvider() or aiSdkProvider(), or have a respond() method.');
  }
  const setup: Setup = {
    ...lifecycleOf(options),
    provider,
    collectors: [...collectors],
    maxSteps: atLeastOne('maxSteps', maxSteps),
    sessions: new ActiveTurns(),
  };
  const memory = new MemoryLedger();
  const inChats = new Set<string>();

  const exchange = (turn: Turn, act: (conversation: AssistantLoop) => Promise<void>): AsyncIterable<TransportEvent> =>
    streamOf(async (emit) => {
      inChats.add(turn.conversationId);
      const run = pageRun(setup, turn, emit, {
        memory,
        saved: turn.state as LedgerSnapshot | undefined,
        save: (snapshot) => turn.saveState(snapshot as unknown as Json),
      });
      await setup.sessions.during(run.scope, run.signal, async (signal) => {
        const conversation = await AssistantLoop.open({ ...run, signal, pageTools: turn.pageTools }, setup);
        await conversation.takePageResults(turn.pageResults ?? []);
        await act(conversation);
      });
    });

  return {
    setup,
    providers: listed.map((entry) => ({ name: entry.name, available: isAvailable(entry) })),
    ...operationsOf(setup, memory, inChats),
    id: `assistant ${[...setup.tools.keys()].sort().join(' ')}`,
    // Not safeResend: a duplicated tab has its own copy of the ledger, and cannot know what the other tab ran.
    capabilities: { edits: true, reasons: true },
    send: (text, turn) =>
      exchange(turn, (conversation) => {
        const { messageId: id = randomId(), context, history } = turn;
        return conversation.send({ id, text, context, history, seeds: true });
      }),
    decide: (verdict, turn) => exchange(turn, (conversation) => conversation.decide(verdict)),
    resume: (turn) => exchange(turn, (conversation) => conversation.resume()),
  };
}
