import { chunk } from '../shared/chunk.js';

/** Attaching files, and showing those of a conversation. */
export const filesChunk = chunk(() => import('./index.js'));
