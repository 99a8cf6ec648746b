/**
 * Turns work that emits events into a stream of them. The work goes on to its end when the reader leaves,
 * so a call that has started is always recorded.
 */
export async function* streamOf<T>(work: (emit: (event: T) => void) => Promise<void>): AsyncGenerator<T, void> {
  let events: T[] = [];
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
