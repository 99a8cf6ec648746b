import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import { OverBudget } from '../budget.js';
import { formats } from '../formats.js';
import { readPattern } from '../patterns/index.js';
import { link, targetOf } from '../references.js';
import { listIn, objectIn, TYPES, typesOf } from '../schema.js';
import { isLimit, optionsOf } from '../value-rules.js';
import { misspeltKeys, mistake, quoted, suggest, type Mistake } from './mistake.js';

const words = (text: string): string[] => text.split(/\s+/);

const NUMBERS = words(`minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems
  maxItems minProperties maxProperties minContains maxContains`);
const FLAGS = words('uniqueItems readOnly writeOnly nullable');
const TEXTS = words('$ref pattern format');
const SCHEMAS = words(`items additionalItems contains additionalProperties unevaluatedProperties propertyNames not if
  then else`);
const SCHEMA_LISTS = words('allOf anyOf oneOf prefixItems');
const SCHEMA_MAPS = words('properties patternProperties dependentSchemas $defs definitions');
export const KEYWORDS = [
  ...[NUMBERS, FLAGS, TEXTS, SCHEMAS, SCHEMA_LISTS, SCHEMA_MAPS].flat(),
  ...words(`type enum const required dependencies dependentRequired title description default examples example
    deprecated id $id $anchor $comment unevaluatedItems`),
];
const KEYWORD_SYNONYMS = { min: 'minimum', max: 'maximum', regex: 'pattern', options: 'enum' };
const TYPE_SYNONYMS = new Map(
  words(
    'int:integer float:number double:number decimal:number bool:boolean str:string text:string list:array dict:object',
  ).map((pair) => pair.split(':') as [string, string]),
);
const FORMATS = [...Object.keys(formats), ...words('url password iri idn-email idn-hostname guid ulid cuid cuid2')];
const NUMBER_WORDS = words('zero one two three four five six seven eight nine ten eleven twelve');

/** What a keyword must hold, if it holds something else. */
function expectation(keyword: string, value: Json): string | undefined {
  const isFlag = typeof value === 'boolean';
  if (NUMBERS.includes(keyword))
    return isLimit(value) || (isFlag && keyword.startsWith('exclusive')) ? undefined : 'a number';
  if (FLAGS.includes(keyword)) return isFlag ? undefined : 'true or false';
  if (TEXTS.includes(keyword)) return typeof value === 'string' ? undefined : 'text';
  if (keyword === 'required') return Array.isArray(value) ? undefined : 'a list of names, beside "properties"';
  if (keyword === 'enum' || SCHEMA_LISTS.includes(keyword)) return Array.isArray(value) ? undefined : 'a list';
  // PHP writes an empty object as a list.
  if (isObject(value) || (Array.isArray(value) && (!value.length || keyword === 'items'))) return undefined;
  return SCHEMA_MAPS.includes(keyword) ? 'an object' : SCHEMAS.includes(keyword) && !isFlag ? 'a schema' : undefined;
}

/** Each schema within a schema, with its place. What should be one and is not is among them. */
export function* partsOf(schema: Json, field: string): Generator<[Json, string]> {
  yield [schema, field];
  for (const [keyword, value] of Object.entries(objectIn(schema))) {
    const place = `${field}.${keyword}`;
    if (SCHEMA_MAPS.includes(keyword)) {
      for (const [name, part] of Object.entries(objectIn(value))) yield* partsOf(part, `${place}.${name}`);
    } else if (Array.isArray(value) && (keyword === 'items' || SCHEMA_LISTS.includes(keyword))) {
      for (const [index, part] of value.entries()) yield* partsOf(part, `${place}[${index}]`);
    } else if (isObject(value) && SCHEMAS.includes(keyword)) yield* partsOf(value, place);
  }
}

function* patternMistakes(pattern: string, field: string): Generator<Mistake> {
  try {
    if (readPattern(pattern).foreign) {
      yield mistake(
        field,
        'is written for another engine than JavaScript’s, so a text that fails it only gets a warning',
      );
    }
  } catch (error) {
    if (error instanceof OverBudget) return;
    yield mistake(field, 'is not a regular expression that JavaScript can read, so it is not checked');
  }
}

/** The addresses of the definitions, by which a misspelt `$ref` is set right. */
function meantReference(reference: string, root: JsonObject): string | undefined {
  const addresses = new Map(
    ['properties', 'definitions', '$defs'].flatMap((group) =>
      Object.keys(objectIn(root[group])).map((name) => [name, `#/${group}/${name}`] as const),
    ),
  );
  return addresses.get(suggest(reference.split(/[/#]/).at(-1)!, [...addresses.keys()].reverse()) ?? '');
}

function* ownMistakes(schema: JsonObject, field: string, root: JsonObject): Generator<Mistake> {
  yield* misspeltKeys(schema, KEYWORDS, field, KEYWORD_SYNONYMS);
  for (const [keyword, value] of Object.entries(schema)) {
    const expected = value !== null && expectation(keyword, value);
    if (!expected) continue;
    const found = mistake(`${field}.${keyword}`, `must be ${expected}, but is ${quoted(value)}, so it is not checked`);
    const number =
      expected === 'a number' && typeof value === 'string' ? NUMBER_WORDS.indexOf(value.toLowerCase()) : -1;
    yield number < 0 ? found : { ...found, message: `${found.message} Did you mean ${number}?` };
  }

  const { type, $ref, format, pattern, required, properties } = schema;
  for (const name of [type ?? []].flat()) {
    if (name === null || name === 'TYPE_UNSPECIFIED' || typesOf({ type: name }).length) continue;
    const meant = TYPE_SYNONYMS.get(typeof name === 'string' ? name.toLowerCase() : '') ?? suggest(name, TYPES);
    yield mistake(`${field}.type`, `has ${quoted(name)}, which is none of ${TYPES.join(', ')}`, meant);
  }
  if (typeof $ref === 'string' && targetOf(schema) === undefined) {
    yield mistake(
      `${field}.$ref`,
      `is ${quoted($ref)}, which points to nothing in this schema`,
      meantReference($ref, root),
    );
  }
  const meantFormat = typeof format === 'string' && !FORMATS.includes(format) && suggest(format, FORMATS);
  if (meantFormat) yield mistake(`${field}.format`, `is ${quoted(format)}, which is not checked`, meantFormat);
  if (typeof pattern === 'string') yield* patternMistakes(pattern, `${field}.pattern`);
  for (const key of Object.keys(objectIn(schema.patternProperties))) {
    yield* patternMistakes(key, `${field}.patternProperties.${key}`);
  }
  if (optionsOf(schema)?.length === 0) yield mistake(`${field}.enum`, 'leaves no value that is allowed');

  const names = Object.keys(objectIn(properties));
  const needed = listIn(required);
  const candidates = names.length > 300 ? [] : names.filter((name) => !needed.includes(name));
  for (const [index, name] of candidates.length ? needed.entries() : []) {
    const meant = !names.includes(name as string) && suggest(name, candidates);
    if (meant)
      yield mistake(`${field}.required[${index}]`, `is ${quoted(name)}, which is not among the properties`, meant);
  }
}

/** The keywords of a schema that have no effect as they are written. */
export function* schemaMistakes(schema: JsonObject, field: string): Generator<Mistake> {
  const root = link(schema);
  for (const [part, place] of partsOf(root, field)) {
    if (isObject(part)) yield* ownMistakes(part, place, root);
    else if (typeof part !== 'boolean' && !(Array.isArray(part) && !part.length)) {
      yield mistake(place, `must be a schema such as {"type": "string"}, but is ${quoted(part)}`);
    }
  }
}

/** The names of the arguments that a schema describes, through references and branches too. */
export function argumentNames(schema: JsonObject): string[] {
  const found = new Set([link(schema)]);
  for (const part of found) {
    const further = [
      targetOf(part),
      part.then,
      part.else,
      ...['allOf', 'anyOf', 'oneOf'].flatMap((key) => listIn(part[key])),
    ];
    for (const next of further.filter(isObject)) found.add(next);
  }
  return [...found].flatMap(({ properties }) => Object.keys(objectIn(properties)));
}
