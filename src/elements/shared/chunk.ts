import type { Chunk } from './view.js';

/** Wraps a dynamic import. After a failure, the next `load` fetches again. */
export function chunk<Module>(importModule: () => Promise<Module>): Chunk<Module> {
  let loading: Promise<Module> | undefined;
  const state = {
    module: undefined as Module | undefined,
    load: (): Promise<Module> =>
      (loading ??= importModule().then(
        (module) => (state.module = module),
        (error: unknown) => {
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
