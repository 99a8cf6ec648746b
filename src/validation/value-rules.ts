import { valueText } from '../model/card/bindings.js';
import { isNumeric, isObject, stringify, type ExactNumber, type Json, type JsonObject } from '../model/json/json.js';
import { parseNumber } from '../model/json/parse-json.js';
import type { LocalizedText } from '../model/localized-text.js';
import { spend } from './budget.js';
import { compare, decimalOf, isMultiple } from './decimal.js';
import { hasType, typesOf, type TypeName } from './schema.js';
import { localized, type strings } from './strings.js';

type Code = keyof typeof strings;

const TYPE_CODES = {
  string: 'checkString',
  number: 'checkNumber',
  integer: 'checkInteger',
  boolean: 'checkBoolean',
  array: 'checkArray',
  object: 'checkObject',
  null: 'checkNull',
} as const;

/** A text that is the same for equal values, so that a long list is compared in linear time. */
export function identity(value: Json): string {
  if (isNumeric(value)) return Object.values(decimalOf(value)).join(' ');
  if (Array.isArray(value)) return `[${value.map(identity).join()}]`;
  if (!isObject(value)) return stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => stringify(key) + identity(value[key]!)).join()}}`;
}

/** An {@link identity}, charged to the budget. */
export function countedIdentity(value: Json): string {
  const text = identity(value);
  spend(typeof value === 'string' ? text.length / 10 : text.length * 4);
  return text;
}

/** Gemini can list only texts, so it writes the options of a number or a switch in quotes. */
function unquoted(option: Json, types: TypeName[]): Json {
  if (typeof option !== 'string' || !types.length || types.includes('string')) return option;
  if (types.includes('boolean') && /^(true|false)$/.test(option)) return option === 'true';
  const isNumber = /^-?(0|[1-9]\d*)(\.\d+)?$/.test(option) && (types.includes('number') || types.includes('integer'));
  return isNumber ? parseNumber(option) : option;
}

/** A schema's options, with what is needed to look a value up among thousands of them. */
interface Listing {
  options: Json[];
  identities: Set<string>;
  refusal?: LocalizedText;
}

const listings = new WeakMap<JsonObject, Listing>();

function listingOf(schema: JsonObject): Listing | undefined {
  const listed = Array.isArray(schema.enum) ? schema.enum : undefined;
  if (!listed && schema.const === undefined) return undefined;
  if (!listings.has(schema)) {
    const types = [...new Set(typesOf(schema))];
    const only = schema.const === undefined ? undefined : identity(schema.const);
    const all = listed?.map((option) => unquoted(option, types)) ?? [schema.const!];
    const options = only === undefined ? all : all.filter((option) => identity(option) === only);
    listings.set(schema, { options, identities: new Set(options.map(identity)) });
  }
  return listings.get(schema);
}

/** The only values that a schema allows, if it lists them. With both `const` and `enum`, both hold. */
export const optionsOf = (schema: JsonObject): Json[] | undefined => listingOf(schema)?.options;

/** Says which values are allowed. */
export function optionsNote(options: Json[]): LocalizedText {
  if (!options.length) return localized('checkNotAllowed');
  const values = options.slice(0, 12).map((option) => stringify(option));
  if (options.length > values.length) values.push('…');
  return values.length === 1
    ? localized('checkConst', { value: values[0]! })
    : localized('checkEnum', { values: values.join(', ') });
}

/** Why a value is of the wrong kind altogether. Any other message about it would be noise. */
export function kindNote(schema: JsonObject, value: Json): LocalizedText | undefined {
  const types = typesOf(schema);
  const listing = listingOf(schema);
  if (listing && !listing.identities.has(countedIdentity(value)))
    return (listing.refusal ??= optionsNote(listing.options));
  if (!types.length || types.some((type) => hasType(value, type))) return undefined;
  const [only = 'null', other] = types.filter((type) => type !== 'null');
  return localized(other ? 'checkNoMatch' : TYPE_CODES[only]);
}

/** Whether a keyword holds a number, which a CMS may have stored as text. */
export const isLimit = (keyword: Json | undefined): keyword is number | bigint | ExactNumber | string =>
  isNumeric(keyword) || (typeof keyword === 'string' && /^-?\d+(\.\d+)?$/.test(keyword));

function* numberNotes(schema: JsonObject, value: number | bigint | ExactNumber): Generator<LocalizedText> {
  // Draft 4 and OpenAPI 3.0 spell an exclusive bound as a flag beside the inclusive one.
  const above = schema.exclusiveMinimum === true ? schema.minimum : schema.exclusiveMinimum;
  const below = schema.exclusiveMaximum === true ? schema.maximum : schema.exclusiveMaximum;
  const bounds: [Code, Json | undefined, (order: number) => boolean][] = [
    ['checkAbove', above, (order) => order > 0],
    ['checkBelow', below, (order) => order < 0],
    ['checkMinimum', schema.minimum, (order) => order >= 0],
    ['checkMaximum', schema.maximum, (order) => order <= 0],
  ];
  for (const [, limit] of bounds) if (isLimit(limit)) spend(10 + String(limit).length);
  const broken = bounds.find(([, limit, holds]) => isLimit(limit) && !holds(compare(value, limit)));
  if (broken) yield localized(broken[0], { limit: valueText(broken[1]!) });
  const step = schema.multipleOf;
  if (!isLimit(step)) return;
  // Long division takes a pass over the step for each digit of the value.
  spend((String(value).length + 4 * String(step).length) * (2 + String(step).length / 50));
  if (!isMultiple(value, step)) yield localized('checkMultiple', { limit: String(step) });
}

function* sizeNotes(
  size: number,
  min: Json | undefined,
  max: Json | undefined,
  unit: 'Length' | 'Items',
): Generator<LocalizedText> {
  // Gemini writes counts as strings.
  if (isLimit(min) && size < Number(min)) yield localized(`checkMin${unit}`, { n: Number(min) });
  if (isLimit(max) && size > Number(max)) yield localized(`checkMax${unit}`, { n: Number(max) });
}

/** The bounds and sizes that a value breaks, without looking inside it. */
export function limitNotes(schema: JsonObject, value: Json): Iterable<LocalizedText> {
  if (isNumeric(value)) return numberNotes(schema, value);
  if (typeof value === 'string') {
    const hasLimit = (schema.minLength ?? schema.maxLength) !== undefined;
    return hasLimit ? sizeNotes([...value].length, schema.minLength, schema.maxLength, 'Length') : [];
  }
  if (Array.isArray(value)) return sizeNotes(value.length, schema.minItems, schema.maxItems, 'Items');
  return isObject(value)
    ? sizeNotes(Object.keys(value).length, schema.minProperties, schema.maxProperties, 'Items')
    : [];
}
