import type { Formats } from '../model/card/argument-formats.js';
import type { ValueFormat } from '../model/card/card.js';
import { equal, isObject, own, valueAt, type Json, type JsonObject, type Path } from '../model/json/json.js';
import { readableName } from '../model/request/request.js';
import { isSecretAt } from '../model/request/secrets.js';
import { withBudget } from '../validation/budget.js';
import { validateEdit, type Issue } from '../validation/issues.js';
import { link } from '../validation/references.js';
import { itemSchema, listIn, objectIn, propertySchemas } from '../validation/schema.js';
import { NO_PATTERNS, type Patterns } from '../validation/text-rules.js';
import { identity } from '../validation/value-rules.js';
import type * as amounts from './amount-text.js';
import { fitsDateControl } from './date-text.js';
import type { Memory } from './memory.js';
import {
  attempt,
  canShow,
  isReadOnly,
  nearestShape,
  shapesOf,
  tagsOf,
  textIn,
  withConditions,
  type Option,
  type Shape,
} from './shape.js';

/** How many entries of a list or group are drawn before the rest are folded. */
const PAGE = 100;
/** A list that has to be folded shows as many items as the card did, since each drawn one makes a key cost more. */
const FIRST_ITEMS = 20;

/** A call's arguments, as proposed and as they are now. */
export interface Arguments {
  schema?: JsonObject;
  original: JsonObject;
  value: JsonObject;
  editable: true | string[];
  formats?: Formats;
  /** Needed for a schema that has a pattern. */
  patterns?: Patterns;
  /** Needed where a format has a currency. */
  amounts?: typeof amounts;
  /** It is open from the start, so the person has not read its values in another order. */
  isQuestion?: boolean;
  /** Whether the host has a control of its own for a value. */
  hasHostControl?(path: Path): boolean;
  hasChoices?(path: Path): boolean;
}

/** What a field's parent knows about it. */
interface Slot {
  path: Path;
  label: string;
  /** The part of the schema that describes the value, if one does. */
  source?: Json;
  value?: Json;
  original?: Json;
  /** False where there is no one original to compare with, as in a list that has lost an item. */
  compared: boolean;
  required?: boolean;
  locked?: boolean;
  /** The failed checks. A field keeps those that none of its children takes. */
  issues: Issue[];
  memory: Memory;
  parent?: Field;
  /** The form that it belongs to. */
  form: Arguments & { patterns: Patterns };
}

/** One value of a form, with all that is needed to draw and to change it. */
export interface Field extends Slot {
  /** The forms that the value may take, other than null. */
  shapes: Shape[];
  shape: Shape;
  nullable: boolean;
  children: Field[];
  /** How many children are not drawn. */
  folded: number;
  /** The field shows what it was and can be reset. Where its children do that, it does not. */
  changed: boolean;
  /** A list that is edited by ticking these options. */
  ticks?: Option[];
  /** A value that is edited as a whole, whatever its shape: by the host's control, or by picking a choice. */
  control?: 'host' | 'choices';
  /** A text that is edited with the browser's date control. */
  isDate?: boolean;
  /** The person may add a key or an item. */
  extensible?: boolean;
  /** The value is masked unless the person reveals it. */
  secret: boolean;
  format?: ValueFormat;
}

/** The keys to draw: first those that the person has already read on the card, in the same order. */
function keysOf(field: Field, schema: JsonObject, named: string[], failed: Iterable<string | number>): string[] {
  const keys = [
    ...Object.keys(objectIn(field.compared && !field.form.isQuestion ? field.original : undefined)),
    ...listIn(schema.required),
    ...Object.keys(objectIn(schema.properties)),
    ...named,
    ...Object.keys(objectIn(field.value)),
    ...failed,
  ];
  // A row stays in its place, and stays at all while it holds typed text, so that it never loses the focus.
  const wanted = new Set(keys);
  const drawn = [...field.memory.children].filter(([key, memory]) => wanted.has(key) || memory.draft);
  return [...new Set([...drawn.map(([key]) => key), ...keys])].filter((key) => typeof key === 'string');
}

function propertySlot(
  schema: JsonObject,
  key: string,
  { matchesPattern }: Patterns,
): Pick<Slot, 'source' | 'label' | 'required'> {
  const parts = attempt(() => propertySchemas(schema, key, matchesPattern), []).filter(isObject);
  const source = parts.length > 1 ? { allOf: parts } : parts[0];
  // The keys of a map are data, and are shown as they are.
  const isName = own(objectIn(schema.properties), key) !== undefined || !source;
  const label = isName ? (textIn(parts[0]?.title) ?? readableName(key)) : key;
  return {
    source,
    label: label.trim() ? label : `"${key}"`,
    required: listIn(schema.required).includes(key),
  };
}

function addChildren(field: Field, compared: boolean, editable: true | string[]): void {
  const { value, memory, path, form } = field;
  const isList = Array.isArray(value);
  const schema = isList ? field.shape.schema : withConditions(field.shape.schema, objectIn(value), form.patterns);
  const failed = new Map<string | number, Issue[]>();
  for (const issue of field.issues) {
    const step = issue.path[path.length];
    if (step !== undefined) (failed.get(step) ?? failed.set(step, []).get(step)!).push(issue);
  }
  // Where thousands of values fail, the first of them are drawn, and their parent keeps the other messages.
  for (const step of [...failed.keys()].slice(PAGE)) if (!memory.children.has(step)) failed.delete(step);
  field.issues = field.issues.filter((issue) => !failed.has(issue.path[path.length]!));

  const steps = isList
    ? [...value.keys()]
    : keysOf({ ...field, compared }, schema, editable === true ? [] : editable, failed.keys());
  const first = isList && steps.length > PAGE ? FIRST_ITEMS : PAGE;
  const shown = steps.filter(
    (step, index) => index < first || memory.showsAllChildren || failed.has(step) || memory.children.has(step),
  );
  field.folded = steps.length - shown.length;
  // The picker sets a union's tag, which leaves nothing to edit in it.
  const tags = new Map(field.shapes.length > 1 && editable === true ? tagsOf(schema) : []);
  const isFixed = (key: string): boolean =>
    (editable !== true && !editable.includes(key)) ||
    (tags.has(key) && listIn(schema.required).includes(key) && equal(valueAt(value, [key]), tags.get(key)));
  field.children = shown.map((step) => {
    const slot =
      typeof step === 'number'
        ? { source: itemSchema(schema, step), label: `${field.label} ${step + 1}` }
        : propertySlot(schema, step, form.patterns);
    return buildField({
      ...slot,
      locked: isFixed(String(step)) || isReadOnly(slot.source),
      path: [...path, step],
      value: valueAt(value, [step]),
      original: compared ? valueAt(field.original, [step]) : undefined,
      compared,
      issues: failed.get(step) ?? [],
      memory: memory.child(step),
      parent: field,
      form,
    });
  });

  const uses = new Map<string, number>();
  for (const { label } of field.children) uses.set(label, (uses.get(label) ?? 0) + 1);
  for (const child of field.children) if (uses.get(child.label)! > 1) child.label = String(child.path.at(-1));

  const isOpen =
    schema.patternProperties ?? schema.additionalProperties ?? !Object.keys(objectIn(schema.properties)).length;
  const next = isList && itemSchema(schema, value.length);
  field.extensible = isList
    ? next !== false && !isReadOnly(next) && value.length < Number(schema.maxItems ?? Infinity)
    : editable === true && !!isOpen;
}

/** The options of a list that holds each of a few listed values at most once. */
function ticksOf({ shape, value }: Field): Option[] | undefined {
  const [item, other] = shapesOf(shape.schema.items);
  const list = listIn(value);
  const options = other || shape.schema.prefixItems || isReadOnly(shape.schema.items) ? undefined : item?.options;
  const chosen = new Set(options && list.map(identity));
  const ticked = options?.filter((option) => chosen.has(identity(option.value)));
  return ticked?.length === list.length ? options : undefined;
}

function buildField(slot: Slot, editable: true | string[] = true): Field {
  const { value, original, memory, parent, path, form } = slot;
  const all = shapesOf(slot.source);
  const shapes = parent ? all.filter(({ kind }) => kind !== 'null') : all.filter(({ kind }) => kind === 'object');
  // A value of the wrong type is shown as it is, not bent to fit a control.
  const spare: Shape = { kind: parent ? 'json' : 'object', schema: all[0]?.schema ?? {} };
  const current = value ?? original;
  const nearest = (to: Json | undefined): number => nearestShape(shapes, to, form.patterns);
  if (nearest(current) < 0 || memory.shape === shapes.length) shapes.push(spare);
  const kept = shapes[memory.shape ?? -1];
  if (!kept || !canShow(kept, value)) memory.shape = nearest(current);
  const shape = shapes[memory.shape!]!;
  const changed = slot.compared && !equal(value, original);
  const nullable = all.some(({ kind }) => kind === 'null');
  const secret = isSecretAt(form.schema, path);
  const format = form.formats?.of(path.join('.'));
  const field: Field = { ...slot, shapes, shape, nullable, children: [], folded: 0, changed, secret, format };
  if (slot.locked) return field;
  if (parent && form.hasHostControl?.(path)) return { ...field, control: 'host' };
  // The choices of a list are those of its items.
  if (parent && !secret && shape.kind !== 'array' && form.hasChoices?.(path)) return { ...field, control: 'choices' };

  if (shape.kind === 'string') {
    field.isDate = !memory.plain && !secret && fitsDateControl(shape.schema.format, (value as string | null) ?? '');
    memory.plain = !field.isDate;
  } else if (shape.kind === 'array') {
    field.ticks = memory.plain || form.hasChoices?.(path) ? undefined : ticksOf(field);
    memory.plain = !field.ticks;
  }
  if (value && !field.ticks && (shape.kind === 'array' || shape.kind === 'object')) {
    const isAlike = Array.isArray(value)
      ? Array.isArray(original) && original.length === value.length
      : isObject(original);
    const compared = slot.compared && isAlike && (!changed || !parent || nearest(original) === memory.shape);
    addChildren(field, compared, editable);
    field.changed &&= !compared;
  } else field.extensible = shape.kind === 'array' && !field.ticks;
  return field;
}

/** The tree of fields for a call's arguments. The root stands for the arguments as a whole. */
export function buildForm(given: Arguments, memory: Memory): Field {
  const { schema, original, value, editable, patterns = NO_PATTERNS } = given;
  const form = { ...given, patterns };
  const source = schema && attempt(() => link(schema), undefined);
  const issues = schema ? validateEdit(schema, value, original, patterns) : [];
  const slot = { path: [], label: '', source: source ?? {}, value, original, issues, memory };
  const root = withBudget(() => buildField({ ...slot, compared: true, required: true, form }, editable));
  // What concerns all the arguments at once cannot be mended by someone who may edit only some.
  return Object.assign(root, { locked: editable !== true });
}

/** Whether a failed check is only a warning, because the person cannot mend it or the server may well accept the value. */
export const isWarning = (field: Field, issue: Issue): boolean =>
  !!field.locked || !!issue.warning || issue.code === 'schemaUnusable';

/** Whether this field, leaving its children aside, stands in the way of Confirm. */
export function isBlocking(field: Field): boolean {
  return (!field.locked && !!field.memory.draft?.problem) || field.issues.some((issue) => !isWarning(field, issue));
}

/** The first field that stands in the way of Confirm. */
export function firstBlocking(field: Field): Field | undefined {
  for (const child of field.children) {
    const found = firstBlocking(child);
    if (found) return found;
  }
  return isBlocking(field) ? field : undefined;
}
