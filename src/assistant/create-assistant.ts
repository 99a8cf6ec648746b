import type { ProviderStatus } from '../model/answer/answer.js';
import { randomId } from '../model/id.js';
import type { Transport, TransportEvent, Turn } from '../model/transport.js';
import type { Collector } from './answers/collector.js';
import { MemoryLedger } from './calls/memory-ledger.js';
import { lifecycleOf, type LifecycleOptions } from './calls/turn-context.js';
import type { Command, Engine } from './engine.js';
import { loopEngine, type Setup } from './loop-engine.js';
import { ActiveTurns } from './loop/active-turns.js';
import { compose } from './loop/compose.js';
import type { Provider } from './loop/provider.js';
import { operationsOf, type Operations } from './operations.js';
import { pageEnvironment } from './page/page-run.js';
import { readSnapshot, saveState, withoutFiles } from './page/saved-state.js';
import { atLeastOne } from './shared/options.js';
import { streamOf } from './shared/stream.js';

/** What {@link createAssistant} takes. */
export interface AssistantOptions extends LifecycleOptions {
  /** Of a list, the first that is available answers. `{name, available: false}` stands for one that is not configured. */
  provider: Provider | readonly (Provider | { name: string; available: false })[];
  /** Where the evidence for cited answers comes from, and what tells that a plan has gone stale. */
  collectors?: readonly Collector[];
  /** How many replies the model may give before the person next acts. 8 by default. */
  maxSteps?: number;
  /** How many of the latest messages the model gets. By default all. The cut never parts a call from its result. */
  historyLimit?: number;
}

/** Tools and a model. Give it to a chat as its `transport`, or to `createHandler` on a server. */
export interface Assistant extends Transport, Operations {
  readonly providers: readonly ProviderStatus[];
  /** @internal */
  readonly engine: Engine;
}

const isAvailable = (entry: unknown): entry is Provider => typeof (entry as Provider | null)?.respond === 'function';

/** Makes an assistant that asks the person before it runs a tool that needs it. */
export function createAssistant(options: AssistantOptions): Assistant {
  const { maxSteps = 8, historyLimit = Infinity, collectors = [] } = options;
  if (collectors.some((collector) => !collector?.context?._zod)) {
    throw new TypeError('collectors must be made with defineCollector().');
  }
  const listed = [options.provider].flat();
  const provider = listed.find(isAvailable);
  if (!provider || listed.some((entry) => !isAvailable(entry) && entry?.available !== false)) {
    throw new TypeError('provider must come from scriptedProvider() or aiSdkProvider(), or have a respond() method.');
  }
  const lifecycle = lifecycleOf(options);
  const setup: Setup = {
    ...lifecycle,
    provider,
    compose: (inquiry) => compose(provider, lifecycle, inquiry),
    collectors: [...collectors],
    maxSteps: atLeastOne('maxSteps', maxSteps),
    historyLimit: atLeastOne('historyLimit', historyLimit),
    activeTurns: new ActiveTurns(),
  };
  const engine = loopEngine(setup);
  const memory = new MemoryLedger();
  const inChats = new Set<string>();

  const runInPage = (turn: Turn, command: Command): AsyncIterable<TransportEvent> =>
    streamOf<TransportEvent>(async (emit) => {
      inChats.add(turn.conversationId);
      const environment = pageEnvironment(turn, emit, {
        memory,
        saved: readSnapshot(turn.state),
        save: (snapshot) => saveState(turn, withoutFiles(snapshot)),
      });
      await engine.runTurn({ ...environment, command, pageTools: turn.pageTools, pageResults: turn.pageResults });
    });

  return {
    engine,
    providers: listed.map((entry) => ({ name: entry.name, available: isAvailable(entry) })),
    ...operationsOf(setup, memory, inChats),
    id: `assistant ${[...setup.tools.keys()].sort().join(' ')}`,
    // Not safeResend: a duplicated tab has its own copy of the ledger, and cannot know what the other tab ran.
    capabilities: { edits: true, reasons: true },
    acceptsFiles: true,
    send(text, turn) {
      const { messageId: id = randomId(), context, history, files } = turn;
      const message = { id, text, context, ...(files?.length && { files }), history, seeds: true };
      return runInPage(turn, { type: 'send', message });
    },
    decide: (decision, turn) => runInPage(turn, { type: 'decide', decision }),
    resume: (turn) => runInPage(turn, { type: 'resume' }),
    delete: async ({ conversationId }) => void (await memory.deleteConversation({ user: '', conversationId })),
  };
}
