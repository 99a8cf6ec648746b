import { randomId } from '../model/id.js';
import type { Json } from '../model/json.js';
import type { Transport, TransportEvent, Turn } from '../model/transport.js';
import { Conversation, type Loop } from './conversation.js';
import { MemoryLedger, type Snapshot } from './memory-ledger.js';
import { pageRun } from './page-run.js';
import type { Provider } from './provider.js';
import { atLeastOne, lifecycleOf, type Lifecycle, type LifecycleOptions } from './run.js';
import { streamOf } from './stream.js';

/** What {@link createAssistant} takes. */
export interface AssistantOptions extends LifecycleOptions {
  provider: Provider;
  /** How many replies the model may give before the person next acts. 8 by default. */
  maxSteps?: number;
}

/** Tools and a model. Give it to a chat as its `transport`, or to `createHandler` on a server. */
export interface Assistant extends Transport {
  /** @internal */
  readonly setup: Lifecycle & Loop;
}

/** Makes an assistant that asks the person before it runs a tool that needs it. */
export function createAssistant(options: AssistantOptions): Assistant {
  const { provider, maxSteps = 8 } = options;
  if (typeof provider?.respond !== 'function') {
    throw new TypeError('provider must come from scriptedProvider() or aiSdkProvider(), or have a respond() method.');
  }
  const setup = { ...lifecycleOf(options), provider, maxSteps: atLeastOne('maxSteps', maxSteps) };
  const memory = new MemoryLedger();

  const exchange = (turn: Turn, act: (conversation: Conversation) => Promise<void>): AsyncIterable<TransportEvent> =>
    streamOf(async (emit) => {
      const run = pageRun(setup, turn, emit, {
        memory,
        saved: turn.state as Snapshot | undefined,
        save: (snapshot) => turn.saveState(snapshot as unknown as Json),
      });
      const conversation = await Conversation.open({ ...run, pageTools: turn.pageTools }, setup);
      await conversation.takePageResults(turn.pageResults ?? []);
      await act(conversation);
    });

  return {
    setup,
    // Not safeResend: a duplicated tab has its own copy of the ledger, and cannot know what the other tab ran.
    capabilities: { edits: true, reasons: true },
    send: (text, turn) =>
      exchange(turn, (conversation) =>
        conversation.send({ id: randomId(), text, context: turn.context, history: turn.history }),
      ),
    decide: (verdict, turn) => exchange(turn, (conversation) => conversation.decide(verdict)),
    resume: (turn) => exchange(turn, (conversation) => conversation.resume()),
  };
}
