import { chunk } from '../shared/chunk.js';

/** The code that writes amounts, dates and the labels of choices. */
export const formatsChunk = chunk(() => import('./index.js'));
