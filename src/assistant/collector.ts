import type * as z from 'zod/mini';
import type { Evidence } from '../model/answer.js';
import { valueText } from '../model/bindings.js';
import { equal, isObject, own, type Json, type Path } from '../model/json.js';
import { copyJson, fieldName, toJson } from '../model/to-json.js';

type Awaitable<T> = T | Promise<T>;

/** Who asks. The browser wrote the context, so a collector checks that this user may read what it names. */
export interface Asker {
  /** Whom the server's `identify` named. In the page it is empty. */
  user: string;
  signal: AbortSignal;
}

interface CollectorBehaviour<Context> {
  /** What it reads, as the subject of a sentence: "Usage by day". */
  name: string;
  /** The identities and revisions as they stand now, in the context's shape. Keys that it leaves out are not compared. */
  current?(context: Context, asker: Asker): Awaitable<object>;
  collect(context: Context, asker: Asker): Awaitable<readonly Evidence[]>;
}

/** What {@link defineCollector} takes. */
export interface CollectorDefinition<Schema extends z.core.$ZodType> extends CollectorBehaviour<z.output<Schema>> {
  /** The selections that it knows, as a schema from `zod` or `zod/mini`. It sits out for any other. */
  context: Schema;
}

/** A source of evidence, ready for `createAssistant`. */
export interface Collector extends CollectorBehaviour<unknown> {
  context: z.core.$ZodType;
}

/** Defines a source of evidence. Its `context` schema types its functions. */
export function defineCollector<Schema extends z.core.$ZodType>(definition: CollectorDefinition<Schema>): Collector {
  const misuse = (advice: string): TypeError =>
    new TypeError(`Collector ${JSON.stringify(definition.name)}: ${advice}`);
  if (typeof definition.name !== 'string' || !definition.name.trim()) throw misuse('name must be text.');
  if (!definition.context?._zod) throw misuse('context must be a zod 4 schema, such as z.object({}).');
  if (typeof definition.collect !== 'function') throw misuse('collect must be a function.');
  return { ...definition };
}

/** A collector that knows a context, with its own copy of it. */
export interface Reader {
  collector: Collector;
  input: unknown;
}

export async function readersOf(collectors: readonly Collector[], context: Json | undefined): Promise<Reader[]> {
  const readers = (context === undefined ? [] : collectors).map(async (collector) => {
    const parsed = await collector.context['~standard'].validate(copyJson(context));
    return parsed.issues ? [] : [{ collector, input: parsed.value }];
  });
  return (await Promise.all(readers)).flat();
}

/** Where the world is no longer as a context says. */
export type Mismatch = Record<'field' | 'named' | 'found', string>;

const brief = (value: Json | undefined): string => valueText(value ?? null).slice(0, 80);

function firstMismatch(named: Json | undefined, found: Json | undefined, path: Path): Mismatch | undefined {
  let parts: [string | number, Json | undefined, Json | undefined][];
  if (isObject(named) && isObject(found)) {
    parts = Object.keys(found).map((key) => [key, own(named, key), own(found, key)]);
  } else if (Array.isArray(named) && Array.isArray(found)) {
    parts = Array.from({ length: Math.max(named.length, found.length) }, (_, at) => [at, named[at], found[at]]);
  } else {
    // A page reads "3" from an attribute where the database has 3.
    if (equal(named, found) || valueText(named ?? null) === valueText(found ?? null)) return undefined;
    return { field: fieldName('', path).replace(/^\./, '') || 'context', named: brief(named), found: brief(found) };
  }
  for (const [step, ...pair] of parts) {
    const mismatch = firstMismatch(...pair, [...path, step]);
    if (mismatch) return mismatch;
  }
  return undefined;
}

/** Compares a context with what its collector finds now. */
export async function mismatchOf(reader: Reader, context: Json, asker: Asker): Promise<Mismatch | undefined> {
  const { collector, input } = reader;
  if (!collector.current) return undefined;
  return firstMismatch(context, toJson((await collector.current(input, asker)) ?? null, collector.name), []);
}
