import type { TransportEvent } from '../../model/transport.js';

/**
 * Turns work that emits events into a stream of them. The work goes on to its end when the reader leaves,
 * so a call that has started is always recorded.
 */
export async function* streamOf(
  work: (emit: (event: TransportEvent) => void) => Promise<void>,
): AsyncGenerator<TransportEvent, void> {
  let events: TransportEvent[] = [];
  let wake = (): void => {};
  let done = false;
  const finished = work((event) => {
    events.push(event);
    wake();
  });
  const end = (): void => {
    done = true;
    wake();
  };
  finished.then(end, end);

  while (events.length || !done) {
    if (!events.length) await new Promise<void>((resolve) => (wake = resolve));
    const ready = events;
    events = [];
    yield* ready;
  }
  await finished;
}
