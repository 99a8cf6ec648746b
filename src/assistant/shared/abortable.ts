/** Gives up on work when the signal aborts, whether or not the work listens. */
export function abortable<T>(work: T | Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

const followers = new WeakMap<AbortSignal, Set<AbortController>>();

/**
 * Makes a controller abort with a signal too, and gives what ends that. The oldest browsers lack `AbortSignal.any`.
 * All that follow one signal share a listener, since Node warns of more than ten.
 */
export function abortWith(controller: AbortController, signal: AbortSignal): () => void {
  if (signal.aborted) controller.abort(signal.reason);
  const all = followers.get(signal) ?? new Set();
  if (!followers.has(signal)) signal.addEventListener('abort', () => all.forEach((each) => each.abort(signal.reason)));
  followers.set(signal, all.add(controller));
  return () => all.delete(controller);
}
