import { isNumeric, isObject, own, type Json, type JsonObject } from '../model/json/json.js';
import { isMultiple } from './decimal.js';

export const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'] as const;

/** A name that the `type` keyword can hold. */
export type TypeName = (typeof TYPES)[number];

/** A keyword that should hold a list. Real schemas hold mistakes, and one of them must not spoil the rest. */
export const listIn = (keyword: Json | undefined): Json[] => (Array.isArray(keyword) ? keyword : []);

/** A keyword that should hold an object. */
export const objectIn = (keyword: Json | undefined): JsonObject => (isObject(keyword) ? keyword : {});

/** The types that a schema names, in lower case. None means any, and so does a list with a name that is not known. */
export function typesOf({ type }: JsonObject): TypeName[] {
  // YAML reads an unquoted null as the value.
  const names = [type ?? []]
    .flat()
    .map((name) => (typeof name === 'string' ? name.trim().toLowerCase() : (name ?? 'null')));
  return names.every((name): name is TypeName => TYPES.includes(name as TypeName)) ? names : [];
}

/** The type of a value. Every number is a `number`. */
export function typeOf(value: Json): TypeName {
  if (value === null) return 'null';
  if (isNumeric(value)) return 'number';
  return Array.isArray(value) ? 'array' : (typeof value as TypeName);
}

export function hasType(value: Json, type: TypeName): boolean {
  return type === 'integer' ? isNumeric(value) && isMultiple(value, 1) : typeOf(value) === type;
}

/** The schemas that `properties`, `patternProperties` or else `additionalProperties` give for a key. */
export function propertySchemas(
  schema: JsonObject,
  key: string,
  matches: (pattern: string, key: string) => boolean,
): Json[] {
  const patterns = Object.entries(objectIn(schema.patternProperties)).filter(([pattern]) => matches(pattern, key));
  const named = [own(objectIn(schema.properties), key), ...patterns.map(([, part]) => part)];
  const found = named.filter((part) => part !== undefined);
  return found.length || schema.additionalProperties === undefined ? found : [schema.additionalProperties];
}

/** The schema of a list's item, in either draft's spelling of tuples. */
export function itemSchema({ prefixItems, items, additionalItems }: JsonObject, index: number): Json | undefined {
  return Array.isArray(items) ? (items[index] ?? additionalItems) : (listIn(prefixItems)[index] ?? items);
}
