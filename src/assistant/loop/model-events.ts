import type { Reporter } from '../shared/reporter.js';
import { throwAdvice } from './model-faults.js';
import { watchModel } from './model-timeout.js';
import type { Prompt, Provider, ProviderEvent } from './provider.js';

/** A provider's reply, within its time limit. */
export async function* modelEvents(
  provider: Provider,
  prompt: Prompt,
  reporter: Reporter,
): AsyncGenerator<ProviderEvent> {
  const watch = watchModel(provider, prompt.signal, reporter);
  const events = (async function* (): AsyncGenerator<ProviderEvent> {
    yield* provider.respond({ ...prompt, signal: watch.signal });
  })();
  try {
    for (;;) {
      const next = await watch.wait(events.next());
      if (next.done) return;
      yield next.value;
    }
  } catch (error) {
    watch.signal.throwIfAborted();
    throwAdvice(reporter, error);
    throw error;
  } finally {
    watch.end();
    // Not awaited: it queues behind a step that hangs.
    events.return(undefined).catch(() => {});
  }
}
