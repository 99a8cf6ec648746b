// Finds what an integrator misspelt. Only `debug` and the playground load this.
import { checkFormat, valueFormat } from '../../model/card/format-schema.js';
import { keysOf } from '../../model/request/check-request.js';
import { isObject, own, type Json, type JsonObject } from '../../model/json/json.js';
import { textOfError } from '../../model/user-facing-error.js';
import { PRESENTATION_KEYS } from '../../model/request/request-schema.js';
import { toJson } from '../../model/json/to-json.js';
import { withOwnBudget } from '../budget.js';
import { listIn, objectIn } from '../schema.js';
import { bindingMistakes, cardMistakes } from './card.js';
import { misspeltKeys, mistake, quoted, suggest, type Mistake } from './mistake.js';
import { argumentNames, schemaMistakes } from './schema.js';

export type { Mistake } from './mistake.js';

const MAX_MISTAKES = 50;
const REQUEST_KEYS = ['id', 'message', 'ui', 'expiresAt', 'tools', 'configs'];
const CALL_KEYS = [...PRESENTATION_KEYS, 'name', 'id', 'config', 'payload'];
const SYNONYMS = {
  ...{ args: 'config', arguments: 'config', input: 'config', params: 'config' },
  ...{ inputSchema: 'schema', input_schema: 'schema', parameters: 'schema' },
  ...{ disabled: 'blocked', readOnly: 'editable', card: 'ui' },
};
const ANSWER_SYNONYMS = {
  ...{ yes: 'confirm', approve: 'confirm', accept: 'confirm' },
  ...{ no: 'decline', reject: 'decline', deny: 'decline', cancel: 'decline' },
};

/** A word that is not among the known ones, but is near to one. */
function* misspelt(word: Json | undefined, known: string[], field: string, what: string): Generator<Mistake> {
  const meant = typeof word === 'string' && !known.includes(word) && suggest(word, known);
  if (meant) yield mistake(field, `is ${quoted(word)}, which ${what}`, meant);
}

const lowerCase = (value: Json | undefined): Json | undefined =>
  typeof value === 'string' ? value.trim().toLowerCase() : value;

function* formatMistakes(format: Json, field: string): Generator<Mistake> {
  try {
    checkFormat(format, field);
  } catch (error) {
    const typos = [
      ...misspeltKeys(objectIn(format), Object.keys(valueFormat), field),
      ...misspelt(
        lowerCase(objectIn(format).format),
        ['currency', 'number', 'date'],
        `${field}.format`,
        'is no format',
      ),
    ];
    const { message, values } = textOfError(error);
    const hint = isObject(format) ? '' : ' Write it like {"currency": "EUR"}.';
    yield* typos.length ? typos : [{ field: String(values?.field ?? field), message: message + hint }];
  }
}

/** Reviews a call, or a catalog's entry. `call` gives the arguments that it is about, where they are known. */
function* entryMistakes(entry: JsonObject, field: string, call: JsonObject = {}): Generator<Mistake> {
  const { schema, formats, choices, editable, risk, title, ui } = entry;
  yield* misspeltKeys(entry, CALL_KEYS, field, SYNONYMS);
  yield* misspelt(lowerCase(risk), ['low', 'medium', 'high'], `${field}.risk`, 'is no risk');
  yield* misspeltKeys(objectIn(entry.answers), ['confirm', 'decline'], `${field}.answers`, ANSWER_SYNONYMS);
  if (isObject(schema)) yield* schemaMistakes(schema, `${field}.schema`);

  const described = argumentNames(objectIn(schema ?? call.schema));
  const names = [...new Set([...Object.keys({ ...objectIn(call.config), ...objectIn(call.payload) }), ...described])];
  // With no schema, a name that is near to none may be that of an argument which this call leaves out.
  function* naming(name: Json, place: string): Generator<Mistake> {
    if (names.includes(name as string)) return;
    const meant = suggest(name, names);
    if (meant || described.length) yield mistake(place, `names ${quoted(name)}, which is no argument`, meant);
  }
  for (const [index, name] of listIn(editable).entries()) yield* naming(name, `${field}.editable[${index}]`);
  if (Array.isArray(formats) ? formats.length : formats && !isObject(formats)) {
    yield mistake(`${field}.formats`, 'must be an object such as {"amount": {"currency": "EUR"}}');
  }
  for (const [name, format] of Object.entries(objectIn(formats))) {
    yield* naming(name, `${field}.formats.${name}`);
    yield* formatMistakes(format, `${field}.formats.${name}`);
  }
  if (choices && !isObject(choices)) {
    yield mistake(`${field}.choices`, 'must be an object such as {"customer": [{"value": "c1", "label": "Ann"}]}');
  }
  for (const [name, list] of Object.entries(objectIn(choices))) {
    const place = `${field}.choices.${name}`;
    yield* naming(names.includes(name) ? name : name.split('.')[0]!, place);
    if (!Array.isArray(list)) yield mistake(place, 'must be a list of {"value": …, "label": …}, or a function');
  }
  yield* cardMistakes(ui, `${field}.ui`);
  yield* bindingMistakes(title, `${field}.title`, names);
  yield* bindingMistakes(ui, `${field}.ui`, names);
}

function* requestMistakes(request: JsonObject, catalog: JsonObject): Generator<Mistake> {
  yield* misspeltKeys(request, REQUEST_KEYS, 'request', { calls: 'tools' });
  yield* cardMistakes(request.ui, 'request.ui');
  const tools = listIn(request.tools).map((tool) => (typeof tool === 'string' ? { name: tool } : objectIn(tool)));
  const names = tools.map(({ name }) => (typeof name === 'string' ? name : ''));
  const keys = keysOf(names);
  const configs = objectIn(request.configs);
  for (const key of Object.keys(configs)) yield* misspelt(key, keys, `request.configs.${key}`, 'is not in the request');

  for (const [index, tool] of tools.entries()) {
    const field = `request.tools[${index}]`;
    const name = names[index]!;
    const call = { config: own(configs, keys[index]!) ?? null, ...tool };
    yield* entryMistakes(tool, field, call);
    for (const [at, key] of listIn(objectIn(tool).dependsOn).entries()) {
      yield* misspelt(key, keys, `${field}.dependsOn[${at}]`, 'is not in the request');
    }
    const entry = own(catalog, name);
    if (isObject(entry)) yield* entryMistakes(entry, `catalog.${name}`, call);
    const near =
      entry === undefined &&
      suggest(
        name,
        Object.keys(catalog).filter((key) => !names.includes(key)),
      );
    if (near) yield mistake(`catalog.${near}`, 'does not apply to this call, whose name differs', name);
  }
}

function* catalogMistakes(catalog: JsonObject): Generator<Mistake> {
  for (const [name, entry] of Object.entries(catalog)) yield* entryMistakes(objectIn(entry), `catalog.${name}`);
}

/** What is no JSON object has nothing to review, and the widget says so itself. */
function objectFrom(source: unknown, entryDepth: number): JsonObject {
  try {
    return objectIn(toJson(source, '', 0, entryDepth));
  } catch {
    return {};
  }
}

function firstOf(mistakes: Iterable<Mistake>): Mistake[] {
  const found: Mistake[] = [];
  withOwnBudget(() => {
    for (const each of mistakes) if (found.push(each) === MAX_MISTAKES) break;
  });
  return found;
}

/** What has no effect as it is written in a request, and in the catalog's entries for its calls. */
export function reviewRequest(request: unknown, catalog: unknown = {}): Mistake[] {
  return firstOf(requestMistakes(objectFrom(request, 2), objectFrom(catalog, 1)));
}

/** What has no effect as it is written in a catalog, as far as that shows without a call. */
export function reviewCatalog(catalog: unknown): Mistake[] {
  return firstOf(catalogMistakes(objectFrom(catalog, 1)));
}
