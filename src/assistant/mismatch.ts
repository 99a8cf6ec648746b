import { valueText } from '../model/bindings.js';
import { equal, isObject, own, type Json, type Path } from '../model/json.js';
import { fieldName, toJson } from '../model/to-json.js';
import { readersOf, unlessAborted, type Asker, type Collector, type Reader } from './collector.js';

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

/** What a collector finds now, if it can tell. */
async function foundBy({ collector, input }: Reader, asker: Asker): Promise<Json | undefined> {
  if (!collector.current) return undefined;
  return toJson((await unlessAborted(collector.current(input, asker), asker.signal)) ?? null, collector.name);
}

/** Compares a context with what its collector finds now. */
export async function mismatchOf(reader: Reader, context: Json, asker: Asker): Promise<Mismatch | undefined> {
  const found = await foundBy(reader, asker);
  return found === undefined ? undefined : firstMismatch(context, found, []);
}

/** `current` gives identities beside revisions, and only their names tell them apart. */
const IDENTITY_KEY = /(^id|_id|Id|ID)s?$/;

/** `named` with the revisions that were found. */
function revised(named: Json, found: Json | undefined): Json {
  if (Array.isArray(named) && Array.isArray(found)) return named.map((item, at) => revised(item, found[at]));
  if (!isObject(named) || !isObject(found)) return found === undefined ? named : found;
  return Object.fromEntries(
    Object.entries(named).map(([key, item]) => [key, IDENTITY_KEY.test(key) ? item : revised(item, own(found, key))]),
  );
}

/**
 * Whether a context is an earlier one, brought up to date. Only what the collectors' schemas keep is compared, so a
 * label may change. Without a collector, all of it is.
 */
export async function namesTheSame(
  collectors: readonly Collector[],
  earlier: Json | undefined,
  context: Json | undefined,
  asker: Asker,
): Promise<boolean> {
  const before = await readersOf(collectors, earlier);
  if (!before.length) return equal(earlier, context);
  const now = await readersOf(collectors, context);
  const findings = await Promise.all(before.map((reader) => foundBy(reader, asker)));
  return before.every(({ collector, input }) => {
    const given = toJson(now.find((reader) => reader.collector === collector)?.input ?? null, 'context');
    const expected = findings.reduce<Json>(revised, toJson(input, 'context'));
    return !firstMismatch(given, expected, []) && !firstMismatch(expected, given, []);
  });
}
