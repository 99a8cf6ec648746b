import { chunk } from '../shared/chunk.js';

export const choicesChunk = chunk(() => import('./index.js'));
