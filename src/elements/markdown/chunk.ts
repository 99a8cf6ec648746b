import { chunk } from '../shared/chunk.js';

/** The Markdown renderer, shared by the chat and by cards. */
export const markdownChunk = chunk(() => import('./index.js'));
