import type { Chunk } from '../shared/render-context.js';
import type * as runtime from './runtime.js';

export type Runtime = typeof runtime;

/** Filled in by the entry that registers the chat: the package's holds the runtime, and the script tag's loads it on demand. */
export const chatParts = {} as { runtime: Chunk<Runtime> };
