import type { AnswerFormat, Dialect } from './dialect.js';
import { ownServer } from './own-server.js';
import { standardAnswerFormats } from './defaults.js';
import { strands } from './strands.js';
import { tanStack } from './tanstack.js';

/** The frameworks that add to AG-UI, in the order in which they are asked. A new one needs a file and an entry here. */
const DIALECTS: Dialect[] = [ownServer, tanStack, strands];

/** Asks each dialect in turn, and gives what the first to recognise its own marks says. */
export function fromDialects<Result>(ask: (dialect: Dialect) => Result | undefined): Result | undefined {
  for (const dialect of DIALECTS) {
    const result = ask(dialect);
    if (result !== undefined) return result;
  }
  return undefined;
}

/** Every way of answering an interrupt, by name. */
export const ANSWER_FORMATS: ReadonlyMap<string, AnswerFormat> = new Map(
  [standardAnswerFormats, ...DIALECTS.map(({ answerFormats = {} }) => answerFormats)].flatMap(Object.entries),
);
