import type { Chunk } from './render-context.js';

const PROBE_MS = 3000;

/** Whether the server answers but no longer has the file, as after a deploy. A failed import does not say which. */
async function isGone(error: unknown): Promise<boolean> {
  const address = /https?:\/\/[^\s)]+/.exec(String(error))?.[0];
  // Safari names no address.
  if (!address) return navigator.onLine;
  return fetch(address, {
    method: 'HEAD',
    mode: 'no-cors',
    cache: 'no-store',
    signal: AbortSignal.timeout(PROBE_MS),
  }).then(
    // Many sites answer an unknown path with their home page.
    ({ status, headers }) => (status < 500 && !headers.get('content-type')?.includes('javascript')) || status === 404,
    () => false,
  );
}

/** Wraps a dynamic import. After a failure, the next `load` fetches again. */
export function chunk<Module>(importModule: () => Promise<Module>): Chunk<Module> {
  let loading: Promise<Module> | undefined;
  const state = {
    module: undefined as Module | undefined,
    gone: false,
    load: (): Promise<Module> =>
      (loading ??= importModule().then(
        (module) => (state.module = module),
        async (error: unknown) => {
          state.gone = await isGone(error);
          loading = undefined;
          throw error;
        },
      )),
  };
  return state;
}

const fetchedAhead = new WeakSet<Chunk<unknown>>();

/** Starts to fetch parts that will soon be used, once each. One that fails is fetched again, and reported, by its use. */
export function fetchAhead(...parts: Chunk<unknown>[]): void {
  for (const part of parts) {
    // An older browser would remember the failure.
    if (fetchedAhead.has(part) || !navigator.onLine) continue;
    fetchedAhead.add(part);
    part.load().catch(() => {});
  }
}

/** A module that is already there, in the shape of one that loads. */
export function loaded<Module>(module: Module): Chunk<Module> {
  return { module, load: () => Promise.resolve(module) };
}
