import type { Dialect } from './dialect.js';

/** The dialects that are fetched on demand, in the order in which they are asked. A new one needs a file and an entry here. */
export const FRAMEWORKS: Dialect[] = [];
