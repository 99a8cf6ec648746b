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

/** A module that is already there, in the shape of one that loads. */
export function loaded<Module>(module: Module): Chunk<Module> {
  return { module, load: () => Promise.resolve(module) };
}
