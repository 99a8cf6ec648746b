import { chunk } from '../shared/chunk.js';

/** A form is not drawn until it has those of these that it needs. */
export const structuresChunk = chunk(() => import('./structures.js'));
export const amountsChunk = chunk(() => import('../../forms/amount-text.js'));
