/** A timer that is set for longer fires at once. */
export const LONGEST_TIMER = 2 ** 31 - 1;

/** What `work` gives, or nothing if it takes more than `ms`. The work itself goes on. */
export async function within<T>(ms: number, work: T | PromiseLike<T>): Promise<{ value: T } | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const overdue = new Promise<undefined>((resolve) => {
    if (ms <= LONGEST_TIMER) timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await Promise.race([Promise.resolve(work).then((value) => ({ value })), overdue]);
  } finally {
    clearTimeout(timer);
  }
}

/** A timer that does not keep a process from exiting. */
export function backgroundTimer(action: () => void, ms: number): ReturnType<typeof setTimeout> {
  const timer = setTimeout(action, ms);
  // In a browser it is a number, which has no such method.
  (Object(timer) as { unref?(): void }).unref?.();
  return timer;
}

const aborts = new WeakMap<AbortSignal, Promise<void>>();

/** Resolves when a signal aborts. All who wait share one listener, since Node warns of more than ten. */
export function whenAborted(signal: AbortSignal): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  if (!aborts.has(signal)) {
    aborts.set(signal, new Promise((resolve) => signal.addEventListener('abort', () => resolve())));
  }
  return aborts.get(signal)!;
}
