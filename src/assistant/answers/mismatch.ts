import { valueText } from '../../model/card/bindings.js';
import { equal, isObject, own, type Json } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import { readableName } from '../../model/request/request.js';
import { readersOf, unlessAborted, type Asker, type Collector, type Reader } from './collector.js';

/** What is no longer as a context says, in a person's words: what they call it, which of its values, and how. */
export type Mismatch = Record<'label' | 'field' | 'named' | 'found', string>;

interface Difference {
  /** The innermost key on the way to it. */
  key?: string;
  /** The identities of the innermost record on the way to it. */
  ids: string[];
  named?: Json;
  found?: Json;
}

/** `current` gives identities beside revisions, and only their names tell them apart. */
const IDENTITY_KEY = /(^id|_id|Id|ID)s?$/;

function idsOf(value: Json | undefined): string[] {
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, id]) => (IDENTITY_KEY.test(key) ? valueText(id) : []));
}

const brief = (value: Json | undefined): string => (idsOf(value)[0] ?? valueText(value ?? '–')).slice(0, 80);

function firstDifference(named?: Json, found?: Json, outer: Difference = { ids: [] }): Difference | undefined {
  const ids = idsOf(named).length ? idsOf(named) : outer.ids;
  let parts: [string | undefined, Json | undefined, Json | undefined][];
  if (isObject(named) && isObject(found)) {
    parts = Object.keys(found).map((key) => [key, own(named, key), own(found, key)]);
  } else if (Array.isArray(named) && Array.isArray(found)) {
    parts = Array.from({ length: Math.max(named.length, found.length) }, (_, at) => [outer.key, named[at], found[at]]);
  } else {
    // A page reads "3" from an attribute where the database has 3.
    if (equal(named, found) || valueText(named ?? null) === valueText(found ?? null)) return undefined;
    return { key: outer.key, ids, named, found };
  }
  for (const [key, ...pair] of parts) {
    const difference = firstDifference(...pair, { key, ids });
    if (difference) return difference;
  }
  return undefined;
}

/** The label of the evidence that has a record's id. Without one, the collector's name has to do. */
async function labelFor({ collector, input }: Reader, ids: string[], asker: Asker): Promise<string> {
  try {
    const facts = ids.length ? await unlessAborted(collector.collect(input, asker), asker.signal) : [];
    const label = facts.find(({ id }) => ids.includes(id))?.label;
    if (label) return label;
  } catch {
    // A record that has changed may well be gone, and the mismatch stands without a label.
    asker.signal.throwIfAborted();
  }
  return ids.length ? `${collector.name} (${ids.join(', ')})` : collector.name;
}

/** What a collector finds now, if it can tell. */
async function foundBy({ collector, input }: Reader, asker: Asker): Promise<Json | undefined> {
  if (!collector.current) return undefined;
  return toJson((await unlessAborted(collector.current(input, asker), asker.signal)) ?? null, collector.name);
}

/** Compares a context with what its collector finds now. */
export async function mismatchOf(reader: Reader, context: Json, asker: Asker): Promise<Mismatch | undefined> {
  const found = await foundBy(reader, asker);
  const difference = found === undefined ? undefined : firstDifference(context, found);
  if (!difference) return undefined;
  return {
    label: await labelFor(reader, difference.ids, asker),
    field: readableName(difference.key ?? 'selection').toLowerCase(),
    named: brief(difference.named),
    found: brief(difference.found),
  };
}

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
    return !firstDifference(given, expected) && !firstDifference(expected, given);
  });
}
