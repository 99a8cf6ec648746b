import { chunk } from '../shared/chunk.js';

export const answerChunk = chunk(() => import('./index.js'));
