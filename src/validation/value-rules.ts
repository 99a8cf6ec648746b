import { valueText } from '../model/bindings.js';
import { isNumeric, isObject, own, stringify, type ExactNumber, type Json, type JsonObject } from '../model/json.js';
import type { Note } from '../model/phrases.js';
import { compare, decimalOf, isMultiple } from './decimal.js';
import { formats } from './formats.js';
import { hasType, matchesPattern, typesOf } from './schema.js';
import { note, type words } from './words.js';

type Code = keyof typeof words;

const TYPE_CODES = {
  string: 'checkString',
  number: 'checkNumber',
  integer: 'checkInteger',
  boolean: 'checkBoolean',
  array: 'checkArray',
  object: 'checkObject',
  null: 'checkNull',
} as const;

const EXAMPLES = {
  date: '2030-01-31',
  time: '14:30:00Z',
  'date-time': '2030-01-31T14:30:00Z',
  duration: 'P1DT12H',
  uri: 'https://example.com/page',
};

/** A text that is the same for equal values, so that a long list is compared in linear time. */
export function identity(value: Json): string {
  if (isNumeric(value)) return Object.values(decimalOf(value)).join(' ');
  if (Array.isArray(value)) return `[${value.map(identity).join()}]`;
  if (!isObject(value)) return stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => stringify(key) + identity(value[key]!)).join()}}`;
}

/** The only values that a schema allows, if it lists them. */
export function optionsOf(schema: JsonObject): Json[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

/** Says which values are allowed. */
export function optionsNote(options: Json[]): Note {
  const values = options.slice(0, 12).map((option) => stringify(option));
  if (options.length > values.length) values.push('…');
  return values.length === 1
    ? note('checkConst', { value: values[0]! })
    : note('checkEnum', { values: values.join(', ') });
}

/** Why a value is of the wrong kind altogether. Any other message about it would be noise. */
export function kindNote(schema: JsonObject, value: Json): Note | undefined {
  const types = typesOf(schema);
  const options = optionsOf(schema);
  if (options && !options.map(identity).includes(identity(value))) return optionsNote(options);
  if (!types.length || types.some((type) => hasType(value, type))) return undefined;
  const [only = 'null', other] = types.filter((type) => type !== 'null');
  return note(other ? 'checkNoMatch' : TYPE_CODES[only]);
}

/** Whether a keyword holds a number, which a CMS may have stored as text. */
const isLimit = (keyword: Json | undefined): keyword is number | bigint | ExactNumber | string =>
  isNumeric(keyword) || (typeof keyword === 'string' && /^-?\d+(\.\d+)?$/.test(keyword));

function* numberNotes(schema: JsonObject, value: number | bigint | ExactNumber): Generator<Note> {
  // Draft 4 and OpenAPI 3.0 spell an exclusive bound as a flag beside the inclusive one.
  const above = schema.exclusiveMinimum === true ? schema.minimum : schema.exclusiveMinimum;
  const below = schema.exclusiveMaximum === true ? schema.maximum : schema.exclusiveMaximum;
  const bounds: [Code, Json | undefined, (order: number) => boolean][] = [
    ['checkAbove', above, (order) => order > 0],
    ['checkBelow', below, (order) => order < 0],
    ['checkMinimum', schema.minimum, (order) => order >= 0],
    ['checkMaximum', schema.maximum, (order) => order <= 0],
  ];
  const broken = bounds.find(([, limit, holds]) => isLimit(limit) && !holds(compare(value, limit)));
  if (broken) yield note(broken[0], { limit: valueText(broken[1]!) });
  const step = schema.multipleOf;
  if (isLimit(step) && !isMultiple(value, step)) yield note('checkMultiple', { limit: String(step) });
}

function* sizeNotes(
  size: number,
  min: Json | undefined,
  max: Json | undefined,
  unit: 'Length' | 'Items',
): Generator<Note> {
  // Gemini writes counts as strings.
  if (size < Number(min)) yield note(`checkMin${unit}`, { n: Number(min) });
  if (size > Number(max ?? Infinity)) yield note(`checkMax${unit}`, { n: Number(max) });
}

function* textNotes(schema: JsonObject, text: string): Generator<Note> {
  yield* sizeNotes([...text].length, schema.minLength, schema.maxLength, 'Length');
  const name = schema.format === 'url' ? 'uri' : schema.format;
  if (typeof name === 'string' && own(formats, name)?.(text) === false) {
    const example = own(EXAMPLES, name);
    yield example
      ? note('checkExample', { example })
      : name === 'email'
        ? note('checkEmail')
        : note('checkFormat', { format: name });
  } else if (typeof schema.pattern === 'string' && !matchesPattern(schema.pattern, text)) {
    yield note('checkPattern', { pattern: schema.pattern });
  }
}

/** The bounds, sizes, patterns and formats that a value breaks, without looking inside it. */
export function limitNotes(schema: JsonObject, value: Json): Iterable<Note> {
  if (isNumeric(value)) return numberNotes(schema, value);
  if (typeof value === 'string') return textNotes(schema, value);
  if (Array.isArray(value)) return sizeNotes(value.length, schema.minItems, schema.maxItems, 'Items');
  return isObject(value)
    ? sizeNotes(Object.keys(value).length, schema.minProperties, schema.maxProperties, 'Items')
    : [];
}
