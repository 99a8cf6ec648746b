import { asText } from '../../wire.js';
import type { Dialect } from './dialect.js';

/** Strands Agents, through its AG-UI adapter. */
export const strands: Dialect = {
  // It names the call only inside the interrupt's id.
  callIdOf: ({ id }, calls) =>
    asText(id)
      .split(':')
      .find((piece) => calls.has(piece)),
};
