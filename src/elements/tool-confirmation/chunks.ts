import { chunk } from '../shared/chunk.js';

export const blocksChunk = chunk(() => import('../blocks/index.js'));
export const formChunk = chunk(() => import('../form/index.js'));
export const validationChunk = chunk(() => import('../../validation/index.js'));
export const grantsChunk = chunk(() => import('../grants/on-card.js'));
