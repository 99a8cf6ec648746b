import type { JsonObject } from '../../../model/json/json.js';
import { UserFacingError } from '../../../model/user-facing-error.js';
import { localized } from '../../strings.js';
import { standardAnswerFormats } from './defaults.js';
import type { AnswerFormat, Dialect, RunContext, Translator } from './dialect.js';
import { ownServer } from './own-server.js';
import { strands } from './strands.js';
import { tanStack } from './tanstack.js';

const BUILT_IN: Dialect[] = [ownServer, tanStack, strands];

let dialects = BUILT_IN;

/**
 * Fetches the other frameworks' dialects, which a page that talks to this package's server never needs.
 * `refused` says that nothing has been sent yet, should that fail.
 */
export async function loadFrameworks({ refused = false } = {}): Promise<void> {
  const { FRAMEWORKS } = await import('./frameworks.js').catch(() => {
    throw new UserFacingError(localized('httpUnreachable'), { refused });
  });
  dialects = [...BUILT_IN, ...FRAMEWORKS];
}

/** Asks each dialect in turn, and gives what the first to recognise its own marks says. */
export function fromDialects<Result>(ask: (dialect: Dialect) => Result | undefined): Result | undefined {
  for (const dialect of dialects) {
    const result = ask(dialect);
    if (result !== undefined) return result;
  }
  return undefined;
}

/** The way of answering an interrupt that has this name. State from another version may name one that is not known. */
export function answerFormat(name: string): AnswerFormat | undefined {
  const all = [standardAnswerFormats, ...dialects.map(({ answerFormats = {} }) => answerFormats)];
  return all.find((formats) => Object.hasOwn(formats, name))?.[name];
}

/** The dialects' translators for one run, as one. Another chat on the page may have fetched some that this one has no use for. */
export function translatorFor(run: RunContext, withFrameworks: boolean): Required<Translator> {
  const chain = (withFrameworks ? dialects : BUILT_IN).flatMap((dialect) => dialect.translator?.(run) ?? []);
  function* through(events: Iterable<JsonObject>, index: number): Generator<JsonObject, void, void> {
    const translator = chain[index];
    if (!translator) yield* events;
    else for (const event of events) yield* through(translator.translate(event), index + 1);
  }
  return {
    translate: (event) => through([event], 0),
    *end() {
      for (const [index, translator] of chain.entries()) yield* through(translator.end?.() ?? [], index + 1);
    },
  };
}
