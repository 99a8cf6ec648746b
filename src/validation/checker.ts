import { isObject, own, type Json, type JsonObject, type Path } from '../model/json.js';
import type { Note } from '../model/phrases.js';
import { targetOf } from './references.js';
import { itemSchema, listIn, objectIn, propertySchemas, typeOf, typesOf } from './schema.js';
import { identity, kindNote, limitNotes, optionsNote, optionsOf } from './value-rules.js';
import { note } from './words.js';

/** A failed check. The path leads from the checked value. */
export interface Failure {
  path: Path;
  note: Note;
  /** The value is of another type than the schema's, or is not among those that it lists. */
  mismatch?: 'type' | 'option';
}

const here = (reason: Note): Failure => ({ path: [], note: reason });

/** How far a value is from a schema. A wrong type is furthest, and then a wrong tag such as `"op": "remove"`. */
export function distance(failures: Failure[]): number {
  const weigh = ({ path, mismatch }: Failure): number => {
    if (mismatch && !path.length) return mismatch === 'type' ? 1e12 : 1e9;
    return mismatch === 'option' && path.length === 1 ? 1e6 : 1;
  };
  return failures.reduce((sum, failure) => sum + weigh(failure), 0);
}

/**
 * Checks values against parts of a linked schema. The library's own walk is not used: it throws on a `bigint`,
 * compares unique items in quadratic time, and reports every branch of a union.
 */
export class Checker {
  /** Unions that share a `$ref` would otherwise take exponential time. */
  readonly #known = new Map<Json, Map<Json, Failure[]>>();

  /** Throws if the schema cannot be used. */
  check(schema: Json | undefined, value: Json): Failure[] {
    if (schema === false) return [here(note('checkNotAllowed'))];
    if (!isObject(schema) || (value === null && schema.nullable === true)) return [];
    const wrongKind = kindNote(schema, value);
    if (wrongKind) {
      const types = optionsOf(schema)?.map(typeOf) ?? typesOf(schema);
      const isNear = types.some((type) => type.replace('integer', 'number') === typeOf(value));
      return [{ ...here(wrongKind), mismatch: isNear ? 'option' : 'type' }];
    }
    return [
      ...Array.from(limitNotes(schema, value), here),
      ...this.#reference(schema, value),
      ...this.conjuncts(schema, value).flatMap((part) => this.check(part, value)),
      ...this.#union(schema.anyOf, value, Infinity),
      ...this.#union(schema.oneOf, value, 1),
      ...(schema.not !== undefined && this.#holds(schema.not, value) ? [here(note('checkNotAllowed'))] : []),
      ...(Array.isArray(value) ? this.#list(schema, value) : isObject(value) ? this.#object(schema, value) : []),
    ];
  }

  /** The further schemas that hold for this value: `allOf`, `then` or `else`, and those that depend on a key. */
  conjuncts(schema: JsonObject, value: Json): (Json | undefined)[] {
    const dependent = Object.entries({ ...objectIn(schema.dependencies), ...objectIn(schema.dependentSchemas) });
    return [
      ...listIn(schema.allOf),
      ...(schema.if === undefined ? [] : [this.#holds(schema.if, value) ? schema.then : schema.else]),
      ...dependent.filter(([key]) => Object.hasOwn(objectIn(value), key)).map(([, part]) => part),
    ];
  }

  #holds(schema: Json | undefined, value: Json): boolean {
    return !this.check(schema, value).length;
  }

  #inside(step: string | number, schema: Json | undefined, value: Json): Failure[] {
    return this.check(schema, value).map((failure) => ({ ...failure, path: [step, ...failure.path] }));
  }

  #reference(schema: JsonObject, value: Json): Failure[] {
    if (schema.$ref === undefined) return [];
    const target = targetOf(schema);
    if (target === undefined) throw new Error('A $ref points to nothing.');
    const results = this.#known.get(target) ?? new Map<Json, Failure[]>();
    this.#known.set(target, results);
    if (!results.has(value)) results.set(value, this.check(target, value));
    return results.get(value)!;
  }

  /** Reports only the branch that the value is nearest to. */
  #union(keyword: Json | undefined, value: Json, most: number): Failure[] {
    const branches = listIn(keyword);
    if (!branches.length) return [];
    const results = branches.map((branch) => this.check(branch, value));
    const matches = results.filter((failures) => !failures.length).length;
    if (matches) return matches > most ? [here(note('checkManyMatches'))] : [];

    const options = branches.map((branch) => optionsOf(objectIn(branch)));
    if (options.every((listed) => !!listed)) return [{ ...here(optionsNote(options.flat())), mismatch: 'option' }];
    const [nearest = [], next] = results
      .filter(([first]) => first!.path.length || first!.note.code !== 'checkNull')
      .sort((a, b) => distance(a) - distance(b));
    const fitsNone = !nearest.length || (next && nearest[0]!.mismatch === 'type' && !nearest[0]!.path.length);
    return fitsNone ? [{ ...here(note('checkNoMatch')), mismatch: 'type' }] : nearest;
  }

  *#list(schema: JsonObject, list: Json[]): Generator<Failure> {
    const seen = new Set<string>();
    for (const [index, item] of list.entries()) {
      yield* this.#inside(index, itemSchema(schema, index), item);
      if (schema.uniqueItems === true && seen.size === seen.add(identity(item)).size) {
        yield { path: [index], note: note('checkUnique') };
      }
    }
    if (schema.contains === undefined) return;
    const count = list.filter((item) => this.#holds(schema.contains, item)).length;
    if (count < Number(schema.minContains ?? 1) || count > Number(schema.maxContains))
      yield here(note('checkContains'));
  }

  *#object(schema: JsonObject, object: JsonObject): Generator<Failure> {
    const missing = (keys: Json | undefined, reason: Note): Failure[] =>
      listIn(keys).flatMap((key) =>
        typeof key === 'string' && !Object.hasOwn(object, key) ? { path: [key], note: reason } : [],
      );

    yield* missing(schema.required, note('checkRequired'));
    const describing = schema.unevaluatedProperties === undefined ? [] : this.#describing(schema, object);
    for (const [key, value] of Object.entries(object)) {
      const needs = own(objectIn(schema.dependentRequired ?? schema.dependencies), key);
      if (needs) yield* missing(needs, note('checkRequiredWith', { other: key }));
      if (!this.#holds(schema.propertyNames, key)) yield { path: [key], note: note('checkName') };
      for (const part of propertySchemas(schema, key)) yield* this.#inside(key, part, value);
      const isEvaluated = describing.some(
        (part) => propertySchemas(part, key).length || (part !== schema && part.unevaluatedProperties !== undefined),
      );
      if (!isEvaluated) yield* this.#inside(key, schema.unevaluatedProperties, value);
    }
  }

  /** A schema, and every other one that describes this same object through it. */
  #describing(schema: JsonObject, object: JsonObject): JsonObject[] {
    const optional = [schema.if, ...listIn(schema.anyOf), ...listIn(schema.oneOf)];
    const parts = [
      targetOf(schema),
      ...this.conjuncts(schema, object),
      ...optional.filter((part) => this.#holds(part, object)),
    ];
    return [schema, ...parts.filter(isObject).flatMap((part) => this.#describing(part, object))];
  }
}
