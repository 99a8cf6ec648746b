import { isNumeric, isObject, own, type Json, type JsonObject } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import { spend, withBudget, withHalfBudget } from './budget.js';
import { distance, distinct, here, mayHold, unchecked, type Failure } from './failure.js';
import { targetOf } from './references.js';
import { itemSchema, listIn, objectIn, typeOf, typesOf } from './schema.js';
import { partsFor, textFailure, type OnSearch, type Patterns } from './text-rules.js';
import { countedIdentity, isLimit, kindNote, limitNotes, optionsNote, optionsOf } from './value-rules.js';
import { localized } from './strings.js';

export { distance } from './failure.js';

/** The steps that checking one value against one schema takes, leaving their parts aside. */
const STEPS_PER_CHECK = 60;

/** How many steps it takes to look a value or a keyword over once. */
function bulk(value: Json | undefined): number {
  if (typeof value === 'string') return value.length / 4;
  if (isNumeric(value)) return String(value).length;
  return isObject(value) ? 4 * Object.keys(value).length : listIn(value).length;
}

/** For each part of a schema, the lists and objects that are known to pass it. */
export type Passed = WeakMap<JsonObject, WeakSet<object>>;

/**
 * Checks values against parts of a linked schema. The library's own walk is not used: it throws on a `bigint`,
 * compares unique items in quadratic time, and reports every branch of a union.
 */
export class Checker {
  /** Schemas that share a `$ref` would otherwise take exponential time. */
  readonly #known = new Map<Json, Map<Json, Failure[]>>();
  readonly #patterns: Patterns;
  readonly #onSearch?: OnSearch;
  readonly #passed?: Passed;
  /** The arguments as a whole. */
  #root?: Json;

  constructor(patterns: Patterns, { onSearch, passed }: { onSearch?: OnSearch; passed?: Passed } = {}) {
    this.#patterns = patterns;
    this.#passed = passed;
    this.#onSearch = onSearch;
  }

  /** Throws when the budget of steps runs out. */
  check(schema: Json | undefined, value: Json): Failure[] {
    this.#root = value;
    return withBudget(() => this.#check(schema, value));
  }

  /** The further schemas that hold for this value: `allOf`, `then` or `else`, and those that depend on a key. */
  conjuncts(schema: JsonObject, value: Json): (Json | undefined)[] {
    const dependent = Object.entries({ ...objectIn(schema.dependencies), ...objectIn(schema.dependentSchemas) });
    spend(20 * dependent.length);
    const condition = schema.if === undefined ? undefined : withBudget(() => this.#check(schema.if, value));
    return [
      ...listIn(schema.allOf),
      // Where it is not known which branch applies, neither is held against the value.
      ...(!condition ? [] : !condition.length ? [schema.then] : mayHold(condition) ? [] : [schema.else]),
      ...dependent.filter(([key]) => Object.hasOwn(objectIn(value), key)).map(([, part]) => part),
    ];
  }

  #check(schema: Json | undefined, value: Json): Failure[] {
    spend(isObject(schema) ? STEPS_PER_CHECK + bulk(value) + 10 * bulk(schema.type) : 2);
    if (schema === false) return [here(localized('checkNotAllowed'))];
    if (!isObject(schema) || (value === null && schema.nullable === true)) return [];
    const wrongKind = kindNote(schema, value);
    if (wrongKind) {
      spend(bulk(wrongKind.message) + bulk(optionsOf(schema)));
      const types = optionsOf(schema)?.map(typeOf) ?? typesOf(schema);
      const isNear = types.some((type) => type.replace('integer', 'number') === typeOf(value));
      return [{ ...here(wrongKind), mismatch: isNear ? 'option' : 'type' }];
    }
    const failures = [
      ...Array.from(limitNotes(schema, value), here),
      ...(typeof value === 'string' ? this.#text(schema, value) : []),
      ...this.#reference(schema, value),
      ...this.conjuncts(schema, value).flatMap((part) => this.#check(part, value)),
      ...this.#union(schema.anyOf, value, Infinity),
      ...this.#union(schema.oneOf, value, 1),
      ...((isObject(schema.not) || schema.not === true) && this.#holds(schema.not, value)
        ? [here(localized('checkNotAllowed'))]
        : []),
      ...(Array.isArray(value) ? this.#list(schema, value) : isObject(value) ? this.#object(schema, value) : []),
    ];
    spend(2 * failures.length);
    return failures;
  }

  #holds(schema: Json | undefined, value: Json): boolean {
    return !this.#check(schema, value).length;
  }

  #checkUnlessPassed(schema: Json | undefined, value: Json): Failure[] {
    const passed = this.#passed;
    if (!passed || !isObject(schema) || typeof value !== 'object' || !value) return this.#check(schema, value);
    if (passed.get(schema)?.has(value)) return [];
    const failures = this.#check(schema, value);
    if (!failures.length) passed.set(schema, (passed.get(schema) ?? new WeakSet()).add(value));
    return failures;
  }

  #inside(step: string | number, schema: Json | undefined, value: Json): Failure[] {
    return this.#checkUnlessPassed(schema, value).map((failure) => {
      spend(10 + failure.path.length + bulk(step));
      return { ...failure, path: [step, ...failure.path] };
    });
  }

  /** An argument whose check cannot be finished leaves the others checked. */
  #argument(key: string, schema: Json, value: Json): Failure[] {
    spend(STEPS_PER_CHECK);
    try {
      return withHalfBudget(() => this.#inside(key, schema, value));
    } catch (error) {
      return [{ ...unchecked(error), path: [key] }];
    }
  }

  #text(schema: JsonObject, text: string): Failure[] {
    if (typeof schema.pattern === 'string') this.#onSearch?.(schema.pattern, text);
    const failure = textFailure(schema, text, this.#patterns);
    spend(bulk(failure?.note.message));
    return failure ? [failure] : [];
  }

  #reference(schema: JsonObject, value: Json): Failure[] {
    if (schema.$ref === undefined) return [];
    const target = targetOf(schema);
    if (target === undefined) return [unchecked()];
    const results = this.#known.get(target) ?? new Map<Json, Failure[]>();
    this.#known.set(target, results);
    if (!results.has(value)) {
      // This is what a reference finds if it leads back to itself.
      results.set(value, [unchecked()]);
      results.set(value, distinct(this.#check(target, value)));
    }
    return results.get(value)!;
  }

  /** Reports only the branch that the value is nearest to. */
  #union(keyword: Json | undefined, value: Json, most: number): Failure[] {
    const branches = listIn(keyword);
    if (!branches.length) return [];
    const results = branches.map((branch) => this.#check(branch, value));
    const matches = results.filter((failures) => !failures.length).length;
    if (matches) return matches > most ? [here(localized('checkManyMatches'))] : [];

    const options = branches.map((branch) => optionsOf(objectIn(branch)));
    if (options.every((listed) => !!listed)) return [{ ...here(optionsNote(options.flat())), mismatch: 'option' }];
    const [nearest = [], next] = results
      .filter(([first]) => first!.path.length || first!.note.code !== 'checkNull')
      .sort((a, b) => distance(a) - distance(b));
    const fitsNone = !nearest.length || (next && nearest[0]!.mismatch === 'type' && !nearest[0]!.path.length);
    return fitsNone ? [{ ...here(localized('checkNoMatch')), mismatch: 'type' }] : nearest;
  }

  *#list(schema: JsonObject, list: Json[]): Generator<Failure> {
    const seen = new Set<string>();
    for (const [index, item] of list.entries()) {
      yield* this.#inside(index, itemSchema(schema, index), item);
      if (schema.uniqueItems === true && seen.size === seen.add(countedIdentity(item)).size) {
        yield { path: [index], note: localized('checkUnique') };
      }
    }
    const { contains, minContains, maxContains } = schema;
    if (contains === undefined) return;
    const results = list.map((item) => this.#check(contains, item));
    const tooFew = results.filter(mayHold).length < (isLimit(minContains) ? Number(minContains) : 1);
    const tooMany = isLimit(maxContains) && results.filter(({ length }) => !length).length > Number(maxContains);
    if (tooFew || tooMany) yield here(localized('checkContains'));
  }

  *#object(schema: JsonObject, object: JsonObject): Generator<Failure> {
    const missing = (keys: Json | undefined, reason: LocalizedText): Failure[] =>
      listIn(keys).flatMap((key) => {
        spend(10 + bulk(key));
        return typeof key === 'string' && !Object.hasOwn(object, key) ? { path: [key], note: reason } : [];
      });

    yield* missing(schema.required, localized('checkRequired'));
    const describing = schema.unevaluatedProperties === undefined ? [] : this.#describing(schema, object);
    for (const [key, value] of Object.entries(object)) {
      const needs = own(objectIn(schema.dependentRequired ?? schema.dependencies), key);
      if (needs) yield* missing(needs, localized('checkRequiredWith', { other: key }));
      const badName = this.#check(schema.propertyNames, key);
      if (badName.length) {
        const doubt = badName.every((failure) => failure.doubt) ? badName[0]!.doubt : undefined;
        yield { path: [key], note: localized('checkName'), doubt };
      }

      const { parts, doubt } = partsFor(schema, key, this.#patterns, this.#onSearch);
      for (const part of parts) {
        if (part === false) yield { path: [key], note: localized('checkNotAllowed'), doubt };
        else yield* object === this.#root ? this.#argument(key, part, value) : this.#inside(key, part, value);
      }
      const isEvaluated = describing.some((part) => {
        const found = partsFor(part, key, this.#patterns);
        return (
          found.parts.length ||
          found.doubt === 'unsure' ||
          (part !== schema && part.unevaluatedProperties !== undefined)
        );
      });
      if (!isEvaluated) yield* this.#inside(key, schema.unevaluatedProperties, value);
    }
  }

  /** A schema, and every other one that describes this same object through it. */
  #describing(schema: JsonObject, object: JsonObject): JsonObject[] {
    const found = new Set([schema]);
    for (const each of found) {
      const optional = [each.if, ...listIn(each.anyOf), ...listIn(each.oneOf)];
      const applied = optional.filter((part) => mayHold(this.#check(part, object)));
      const parts = [targetOf(each), ...this.conjuncts(each, object), ...applied];
      spend(STEPS_PER_CHECK + parts.length);
      for (const part of parts.filter(isObject)) found.add(part);
    }
    return [...found];
  }
}
