import { equal, isNumeric, own, valueAt, type Json, type JsonObject, type Path } from '../model/json/json.js';
import { listIn, objectIn } from '../validation/schema.js';
import type { Field } from './field.js';
import type { Draft } from './memory.js';
import type { Reading } from './reading.js';
import { tagsOf, type Option, type Shape } from './shape.js';
import { localized } from './strings.js';
import { parseNumber } from '../model/json/parse-json.js';

/** A copy with one value replaced, or taken out if it is `undefined`. All else is shared with the source. */
export function withValue(source: Json | undefined, [step, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  const inner = withValue(valueAt(source, [step]), rest, value);
  if (typeof step === 'number') {
    const list = [...listIn(source)];
    list.splice(step, 1, ...(inner === undefined ? [] : [inner]));
    return list;
  }
  // A computed key defines an own property, even when it is `__proto__`.
  const object: JsonObject = { ...objectIn(source), [step]: inner! };
  if (inner === undefined) delete object[step];
  return object;
}

/** Whether the person may leave this key out. An item is removed from its list instead. */
export const isOptional = ({ required, path }: Field): boolean => !required && typeof path.at(-1) === 'string';

/** The draft of a control that waits for its first value. Its value is null until then. */
export const awaiting = (): Draft => ({ text: '', problem: localized('typedNothing') });

/** What an emptied control means: what the field began as if that was nothing, or else the nothing that it allows. */
export function readEmpty(field: Field): Reading {
  const { original, source, shape } = field;
  if (original === null) return { value: null };
  const isText = shape.kind === 'string' && !field.isDate;
  const wasAbsent = original === undefined && (field.compared || source !== undefined);
  if (wasAbsent && source !== undefined && isOptional(field)) return {};
  if (isText) return { value: '' };
  // Where no schema says that a value can be done without, dropping it takes a choice, not a slip.
  if (source === undefined) return awaiting();
  return isOptional(field) ? {} : field.nullable ? { value: null } : awaiting();
}

/** The value with which a shape starts, carrying over what it can. It is `undefined` where one must be entered. */
export function startingValue({ kind, schema }: Shape, previous?: Json): Json | undefined {
  switch (kind) {
    case 'string':
      return isNumeric(previous) || typeof previous === 'boolean' ? String(previous) : '';
    case 'number':
      return typeof previous === 'string' && /^-?(?:0|[1-9]\d*)$/.test(previous) ? parseNumber(previous) : undefined;
    case 'boolean':
      return previous === 'true';
    case 'array':
      return [];
    case 'object': {
      const shared = Object.entries(objectIn(previous)).filter(([key]) => own(objectIn(schema.properties), key));
      return Object.fromEntries([...shared, ...tagsOf(schema)]);
    }
    case 'json':
      return previous ?? undefined;
    default:
      return undefined;
  }
}

/** A list with one option ticked or unticked. What was proposed keeps its order, so that undoing a tick is no edit. */
export function withTick({ value, original }: Field, option: Option, ticked: boolean): Json[] | null | undefined {
  const others = listIn(value).filter((item) => !equal(item, option.value));
  const list = ticked ? [...others, option.value] : others;
  if (!list.length && (original === null || original === undefined)) return original;
  const rank = (item: Json): number =>
    listIn(original).findIndex((entry) => equal(entry, item)) + 1 || Number.MAX_VALUE;
  return list.sort((a, b) => rank(a) - rank(b));
}
