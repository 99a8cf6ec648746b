import type { Turn } from '../../model/transport.js';
import { abortWith } from '../shared/abortable.js';
import { backgroundTimer, LONGEST_TIMER } from '../shared/time-limit.js';

/** An agent's events, until it has been silent for `ms` or `outer` aborts, even if its transport ignores the signal. */
export async function* untilSilent<Event>(
  ms: number,
  outer: AbortSignal | undefined,
  start: (contact: Pick<Turn, 'signal' | 'keepAlive'>) => AsyncIterable<Event>,
): AsyncGenerator<Event> {
  const controller = new AbortController();
  const { signal } = controller;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let giveUp: (reason: unknown) => void = () => {};
  const keepAlive = (): void => {
    clearTimeout(timer);
    if (ms > LONGEST_TIMER || signal.aborted) return;
    timer = backgroundTimer(() => controller.abort(new Error(`The agent said nothing for ${ms} ms.`)), ms);
  };
  signal.addEventListener('abort', () => giveUp(signal.reason));
  if (outer) abortWith(controller, outer);

  const events = start({ signal, keepAlive })[Symbol.asyncIterator]();
  try {
    for (;;) {
      signal.throwIfAborted();
      keepAlive();
      const next = await new Promise<IteratorResult<Event>>((resolve, reject) => {
        giveUp = reject;
        events.next().then(resolve, reject);
      });
      if (next.done) return;
      yield next.value;
    }
  } finally {
    controller.abort();
    clearTimeout(timer);
    events.return?.().catch(() => {});
  }
}
