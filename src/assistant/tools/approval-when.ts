// A rule's `approval.when`: a JSON Schema of the arguments that need approval. Where it cannot tell, they do.
import { isObject, own, type Json, type JsonObject } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import { withOwnBudget } from '../../validation/budget.js';
import { Checker } from '../../validation/checker.js';
import type { Failure } from '../../validation/failure.js';
import * as patterns from '../../validation/patterns/check.js';
import { link, targetOf } from '../../validation/references.js';
import { KEYWORDS, partsOf, schemaMistakes } from '../../validation/review/schema.js';
import { hasType, itemSchema, listIn, objectIn, propertySchemas, typeOf, typesOf } from '../../validation/schema.js';
import { optionsOf } from '../../validation/value-rules.js';

/** The type that a keyword is about. JSON Schema lets a value of any other type pass it. */
const KEYWORD_TYPES = [
  ['number', /^((exclusiveM|m)(in|ax)imum|multipleOf)$/],
  ['string', /^((min|max)Length|pattern)$/],
  ['array', /^(items|contains|\w+(Items|Contains))$/],
  ['object', /^(properties|required|propertyNames|\w+Properties)$/],
] as const;

/** For all the checks of one call. Each level of the schema checks its value again. */
const MAX_STEPS = 20_000_000;

function isExpectedType(schema: JsonObject, value: Json): boolean {
  const stated = typesOf(schema);
  const implied = KEYWORD_TYPES.filter(([, keyword]) => Object.keys(schema).some((key) => keyword.test(key)));
  const types = stated.length ? stated : (optionsOf(schema)?.map(typeOf) ?? implied.map(([type]) => type));
  return !types.length || types.some((type) => hasType(value, type));
}

/** The check did not finish, or a lenient reading of the value would have passed it. */
const isUndecided = ({ doubt }: Failure): boolean => doubt === 'unsure' || doubt === 'style';

/** Whether any part of a linked schema names what is missing or of another type, or cannot be checked. */
function isInDoubt(schema: Json | undefined, value: Json | undefined, checker: Checker): boolean {
  if (value === undefined) return true;
  if (!isObject(schema)) return false;
  // Under `not` or `if`, a check that did not finish would pass for a clear answer, so each part is asked alone.
  if (!isExpectedType(schema, value) || checker.check(schema, value).some(isUndecided)) return true;
  const doubts = (part: Json | undefined, inner: Json | undefined): boolean => isInDoubt(part, inner, checker);

  const unions = [schema.anyOf, schema.oneOf].map(listIn).filter((branches) => branches.length);
  const fitting = unions.map((branches) => branches.filter((branch) => isExpectedType(objectIn(branch), value)));
  if (fitting.some((branches) => !branches.length)) return true;
  const beside = [...fitting.flat(), ...listIn(schema.allOf), schema.not, schema.if, schema.then, schema.else];
  if ([...beside, targetOf(schema)].some((part) => doubts(part, value))) return true;

  if (Array.isArray(value)) {
    return value.some((item, index) => doubts(itemSchema(schema, index), item) || doubts(schema.contains, item));
  }
  if (!isObject(value)) return false;
  const named = [...Object.keys(objectIn(schema.properties)), ...listIn(schema.required).map(String)];
  const dependent = Object.entries({ ...objectIn(schema.dependencies), ...objectIn(schema.dependentSchemas) });
  return (
    named.some((key) => own(value, key) === undefined) ||
    dependent.some(([key, part]) => own(value, key) === undefined || doubts(part, value)) ||
    Object.entries(value).some(([key, inner]) =>
      propertySchemas(schema, key, patterns.matchesPattern).some((part) => doubts(part, inner)),
    )
  );
}

/** JSON Schema passes over what it does not know. Under `not`, that would let every call through. */
function refuseIdleParts(when: JsonObject, field: string): void {
  const [mistake] = withOwnBudget(() => [...schemaMistakes(when, field)]);
  if (mistake) throw new TypeError(mistake.message);
  for (const [part, place] of partsOf(when, field)) {
    for (const [key, value] of Object.entries(objectIn(part))) {
      if (value === null && !['const', 'default'].includes(key)) throw new TypeError(`${place}.${key} is null.`);
      if (key === '$schema' || (KEYWORDS.includes(key) && !key.startsWith('unevaluated'))) continue;
      throw new TypeError(`${place}.${key} is no keyword that is checked. An argument goes inside "properties".`);
    }
  }
}

/** Makes the test of whether arguments need approval. It throws for a schema with a part that would have no effect. */
export function approvalTest(when: unknown, field: string): (input: JsonObject) => boolean {
  if (!isObject(when)) throw new TypeError(`${field} must be a JSON Schema of the arguments.`);
  const written = toJson(when, field) as JsonObject;
  refuseIdleParts(written, field);
  const schema = link(written);
  return (input) => {
    const checker = new Checker(patterns);
    try {
      return withOwnBudget(() => isInDoubt(schema, input, checker) || !checker.check(schema, input).length, MAX_STEPS);
    } catch {
      return true;
    }
  };
}
