import { isObject, own, type Json, type JsonObject } from '../model/json/json.js';
import { spend } from '../validation/budget.js';
import { Checker, distance } from '../validation/checker.js';
import { targetOf } from '../validation/references.js';
import { listIn, objectIn, typeOf, typesOf, type TypeName } from '../validation/schema.js';
import type { Patterns } from '../validation/text-rules.js';
import { optionsOf } from '../validation/value-rules.js';

/** Which control edits a value. */
export type Kind = Exclude<TypeName, 'integer'> | 'choice' | 'json';

/** One entry of a select. */
export interface Option {
  value: Json;
  title?: string;
}

/** One form that a value may take: a schema with no `$ref`, `allOf` or union left at its top. */
export interface Shape {
  kind: Kind;
  schema: JsonObject;
  options?: Option[];
}

/** Unions multiply, and a `$ref` can lead in a circle. Past this many steps a value counts as free-form. */
const MAX_STEPS = 2000;

/** What copying one keyword or property costs, in the validator's steps. */
const MERGE_STEPS = 4;

const FREE_FORM: Kind[] = ['json', 'string', 'number', 'boolean', 'null'];
const UNDESCRIBED: Kind[] = ['string', 'number', 'boolean', 'array', 'object', 'json', 'null'];

export const textIn = (keyword: Json | undefined): string | undefined =>
  typeof keyword === 'string' && keyword ? keyword : undefined;

/** A fault in one part of a schema leaves the rest of the form as it is. Validation reports the fault. */
export function attempt<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** A schema that asks for what both ask for, as far as a form cares. The first one's words win. */
function merge(outer: JsonObject, inner: JsonObject): JsonObject {
  const first = objectIn(outer.properties);
  spend(MERGE_STEPS * [outer, inner, first, objectIn(inner.properties)].flatMap(Object.keys).length);
  const second = Object.entries(objectIn(inner.properties)).map(([key, part]): [string, Json] => [
    key,
    own(first, key) === undefined ? part : { allOf: [part, first[key]!] },
  ]);
  return {
    ...inner,
    ...outer,
    ...(inner.type && { type: inner.type }),
    ...(inner.readOnly === true && { readOnly: true }),
    ...(second.length && { properties: { ...first, ...Object.fromEntries(second) } }),
    required: [...listIn(outer.required), ...listIn(inner.required)],
  };
}

/** Multiplies a schema out into alternatives that are each a plain schema. */
function alternatives(source: Json | undefined, budget = { steps: MAX_STEPS }): JsonObject[] {
  const schema = objectIn(source);
  const { $ref, allOf, anyOf, oneOf, ...plain } = schema;
  const factors = [
    $ref ? [targetOf(schema)] : [],
    ...listIn(allOf).map((part) => [part]),
    listIn(anyOf),
    listIn(oneOf),
  ];
  let results = [plain];
  for (const branches of factors.filter((factor) => factor.length)) {
    if (--budget.steps < 0) throw new RangeError();
    const inner = branches.flatMap((branch) => alternatives(branch, budget));
    if ((budget.steps -= results.length * inner.length) < 0) throw new RangeError();
    results = results.flatMap((outer) => inner.map((part) => merge(outer, part)));
  }
  return results;
}

const knownAlternatives = new WeakMap<JsonObject, JsonObject[]>();

/** A form is built anew on each keystroke, and mostly from the same parts of a schema. */
function rememberedAlternatives(source: JsonObject): JsonObject[] {
  if (!knownAlternatives.has(source)) {
    // Too many to list. What it says of itself still holds for the lock.
    const freeForm: JsonObject = source.readOnly === true ? { readOnly: true } : {};
    knownAlternatives.set(
      source,
      attempt(() => alternatives(source), [freeForm]),
    );
  }
  return knownAlternatives.get(source)!;
}

function kindsOf(schema: JsonObject): Kind[] {
  const hasKeys =
    Object.keys({ ...objectIn(schema.properties), ...objectIn(schema.patternProperties) }).length ||
    Object.keys(objectIn(schema.additionalProperties)).length ||
    schema.additionalProperties === false;
  const types = typesOf(schema);
  if (!types.length) return hasKeys ? ['object'] : (schema.items ?? schema.prefixItems) ? ['array'] : FREE_FORM;
  return types.map((type) => (type === 'integer' ? 'number' : type === 'object' && !hasKeys ? 'json' : type));
}

/** The forms that a schema allows, or those of any value where there is no schema. Listed values make one select. */
export function shapesOf(source: Json | undefined): Shape[] {
  if (source === undefined) return UNDESCRIBED.map((kind) => ({ kind, schema: {} }));
  const shapes: Shape[] = [];
  const options: Option[] = [];
  for (const schema of rememberedAlternatives(objectIn(source))) {
    const listed = optionsOf(schema);
    const values = listed?.filter((value) => value !== null) ?? [];
    if (values.length && !options.length) shapes.push({ kind: 'choice', schema, options });
    for (const value of values)
      options.push({
        value,
        title: listed!.length === 1 && schema.title !== objectIn(source).title ? textIn(schema.title) : undefined,
      });
    const kinds = new Set(listed?.length ? [] : kindsOf(schema));
    if (schema.nullable === true || listed?.includes(null)) kinds.add('null');
    for (const kind of kinds) shapes.push({ kind, schema });
  }
  return shapes;
}

/** Whether a schema locks its value, also through `$ref` or `allOf`. In a union, each branch but null must. */
export function isReadOnly(source: Json | undefined): boolean {
  const schemas = rememberedAlternatives(objectIn(source));
  const isLocked = ({ readOnly }: JsonObject): boolean => readOnly === true;
  return schemas.some(isLocked) && schemas.every((schema) => isLocked(schema) || typesOf(schema).join() === 'null');
}

/** Whether a control can show a value without changing it. Each can show that there is none. */
export function canShow({ kind }: Shape, value: Json | undefined): boolean {
  if (value === undefined || value === null || kind === 'json') return true;
  return kind === 'choice' || kind === typeOf(value);
}

/** The index of the shape that suits a value best, or -1 if none can show it. */
export function nearestShape(shapes: Shape[], value: Json | undefined, patterns: Patterns): number {
  if (value === undefined || value === null) return shapes.length ? 0 : -1;
  const scores = shapes.map((shape) => {
    if (!canShow(shape, value)) return Infinity;
    if (shapes.length === 1) return 0;
    const schema = shape.options ? { enum: shape.options.map((option) => option.value) } : shape.schema;
    return attempt(() => distance(new Checker(patterns).check(schema, value)), 0) + (shape.kind === 'json' ? 0.5 : 0);
  });
  const best = Math.min(...scores);
  return best === Infinity ? -1 : scores.indexOf(best);
}

/** An object's schema together with the parts of it that depend on the object's values. */
export function withConditions(schema: JsonObject, value: JsonObject, patterns: Patterns): JsonObject {
  const parts = attempt(() => new Checker(patterns).conjuncts(schema, value), []).filter(isObject);
  return attempt(() => parts.reduce((all, part) => merge(all, shapesOf(part)[0]?.schema ?? {}), schema), schema);
}

/** The keys that can hold only one value, such as the `op` that tells a union's branches apart. */
export function tagsOf(schema: JsonObject): [string, Json][] {
  return Object.entries(objectIn(schema.properties)).flatMap(([key, part]) => {
    const [only, other] = shapesOf(part);
    return !other && only?.options?.length === 1 ? [[key, only.options[0]!.value]] : [];
  });
}
