import type * as z from 'zod/mini';
import type { Evidence } from '../../model/answer/answer.js';
import type { Json, Path } from '../../model/json/json.js';
import { copyJson, fieldName } from '../../model/json/to-json.js';
import { abortable } from '../shared/abortable.js';
import { within } from '../shared/time-limit.js';

/** How long a collector may take to answer, in milliseconds. */
const COLLECTOR_TIMEOUT = 60_000;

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

/** Tells the host why no collector's schema fits a context. */
export async function misfitOf(collectors: readonly Collector[], context: Json): Promise<TypeError> {
  const causes = collectors.map(async ({ name, context: schema }) => {
    const [issue] = (await schema['~standard'].validate(copyJson(context))).issues ?? [];
    return ` ${name}: ${fieldName('context', (issue?.path ?? []) as Path)}: ${issue?.message}.`;
  });
  return new TypeError(`No collector's schema fits the context.${(await Promise.all(causes)).join('')}`);
}

/** Gives up on a collector's work when the signal aborts, and fails where it would hang. */
export async function unlessAborted<T>(work: Awaitable<T>, signal: AbortSignal): Promise<T> {
  const done = await within(COLLECTOR_TIMEOUT, abortable(work, signal));
  if (!done) throw new Error(`A collector gave no answer within ${COLLECTOR_TIMEOUT} ms.`);
  return done.value;
}
