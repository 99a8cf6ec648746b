// Secrets that a person typed. The ledger has a mask in their place, and only the process that took them knows them.
import { valueText } from '../../model/card/bindings.js';
import { equal, isObject, stringify, valueAt, type Json, type JsonObject, type Path } from '../../model/json/json.js';
import { MASK } from '../../model/request/secrets.js';

/** Shorter text is found in too much that is no secret. */
const SHORTEST_SOUGHT = 4;

/** The secrets of one form, each with its place. */
export type Typed = { path: Path; value: Json }[];

/** A call's secrets, by the round in which they were typed. */
export type Secrets = Record<number, Typed | undefined>;

function mapLeaves(value: Json, replace: (leaf: Json, path: Path) => Json, path: Path = []): Json {
  if (Array.isArray(value)) return value.map((item, index) => mapLeaves(item, replace, [...path, index]));
  if (!isObject(value)) return replace(value, path);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapLeaves(item, replace, [...path, key])]),
  );
}

function leavesOf(value: Json): Typed {
  const leaves: Typed = [];
  mapLeaves(value, (leaf, path) => leaves.push({ path, value: leaf }));
  return leaves;
}

const masksIn = (masked: JsonObject): Path[] =>
  leavesOf(masked).flatMap(({ path, value }) => (value === MASK ? [path] : []));

/** What the masks of `masked` stand for in `real`. */
export function secretsIn(real: JsonObject, masked: JsonObject): Typed {
  return masksIn(masked)
    .map((path) => ({ path, value: valueAt(real, path) ?? MASK }))
    .filter(({ value }) => value !== MASK);
}

/** Puts secrets back in place of their masks. */
export function unmask(masked: JsonObject, typed: Typed = []): JsonObject {
  const secretAt = (path: Path): Json => typed.find((secret) => equal(secret.path, path))?.value ?? MASK;
  return mapLeaves(masked, (leaf, path) => (leaf === MASK ? secretAt(path) : leaf)) as JsonObject;
}

/** Where a mask is left, as when a model copies one from its history. No handler may get that. */
export const strayMask = (values: JsonObject): Path | undefined => masksIn(values)[0];

/** Masks each secret wherever a tool repeats it: in a result, an error, a card or a question. */
export function scrub<T>(told: T, secrets: Secrets = {}): T {
  const values = Object.values(secrets).flatMap((typed = []) => typed.flatMap(({ value }) => leavesOf(value)));
  const texts = values.flatMap(({ value }) => (value && value !== true ? valueText(value) : []));
  if (!texts.length) return told;
  const sought = texts
    .filter(({ length }) => length >= SHORTEST_SOUGHT)
    .flatMap((text) => [text, stringify(text).slice(1, -1)])
    .sort((a, b) => b.length - a.length);
  return mapLeaves(told as Json, (leaf, path) => {
    if (typeof leaf === 'number' || typeof leaf === 'bigint') return sought.includes(String(leaf)) ? MASK : leaf;
    // A card without its types cannot be drawn.
    if (typeof leaf !== 'string' || path.at(-1) === 'type') return leaf;
    return texts.includes(leaf) ? MASK : sought.reduce((text, secret) => text.replaceAll(secret, MASK), leaf);
  }) as T;
}
