// An edit that does not come from one of the form's controls, and so must be held to what those allow.
import { isObject, valueAt, type Json, type JsonObject, type Path } from '../model/json/json.js';
import { changedPaths } from '../model/request/changes.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { withBudget } from '../validation/budget.js';
import * as patterns from '../validation/patterns/check.js';
import { link } from '../validation/references.js';
import { itemSchema, listIn, objectIn, propertySchemas } from '../validation/schema.js';
import { withValue } from './edits.js';
import type { Arguments } from './field.js';
import { attempt, isReadOnly, nearestShape, shapesOf, withConditions } from './shape.js';

/** A value, as it is and as it was proposed, with the part of the schema that describes it. */
interface Place {
  path: Path;
  source?: Json;
  value?: Json;
  original?: Json;
  locked?: boolean;
}

/** The key or item of a value that a step names, if it has that one or could be given it. */
function inside({ path, source, value, original, locked }: Place, name: string): Place | undefined {
  const shapes = shapesOf(source).filter(({ kind }) => kind !== 'null');
  const shape = shapes[nearestShape(shapes, value, patterns)];
  const schema = shape?.schema ?? {};
  const isList = Array.isArray(value ?? original) || ((value ?? null) === null && shape?.kind === 'array');
  if (isList ? !/^\d+$/.test(name) || Number(name) > listIn(value).length : !isObject(value ?? {})) return undefined;

  const step = isList ? Number(name) : name;
  const parts = isList
    ? [itemSchema(schema, Number(name))].filter(isObject)
    : attempt(
        () => propertySchemas(withConditions(schema, objectIn(value), patterns), name, patterns.matchesPattern),
        [],
      ).filter(isObject);
  const part = parts.length > 1 ? { allOf: parts } : parts[0];
  const place = { value: valueAt(value, [step]), original: valueAt(original, [step]) };
  const isKnown = isList || part || place.value !== undefined || place.original !== undefined;
  return isKnown ? { ...place, path: [...path, step], source: part, locked: locked || isReadOnly(part) } : undefined;
}

function follow(place: Place | undefined, steps: readonly (string | number)[]): Place | undefined {
  return steps.reduce((outer, step) => outer && inside(outer, String(step)), place);
}

/** Follows dotted text. A key may itself hold dots, and the longest that fits wins. */
function followText(place: Place, words: string[]): Place | undefined {
  if (!words.length) return place;
  // A map could be given any key, so a longer one counts only where it is there already or the schema names it.
  const named = shapesOf(place.source).flatMap(({ schema }) => Object.keys(objectIn(schema.properties)));
  const keys = new Set([...named, ...Object.keys({ ...objectIn(place.value), ...objectIn(place.original) })]);
  const count = words.findLastIndex((_, last) => !last || keys.has(words.slice(0, last + 1).join('.'))) + 1;
  const inner = inside(place, words.slice(0, count).join('.'));
  return inner && followText(inner, words.slice(count));
}

function find(root: Place, path: unknown): Place | undefined {
  if (Array.isArray(path)) return follow(root, path as Path);
  if (typeof path !== 'string') return undefined;
  const plain = path.trim().replace(/\[(\d+)\]/g, '.$1');
  return followText(root, path.split('.')) ?? followText(root, plain.split(/\s*\.\s*/));
}

/** The arguments with one value set, or taken out if it is `undefined`. Throws where that is unknown or locked. */
export function withValueAt({ schema, original, value, editable }: Arguments, path: unknown, next?: Json): JsonObject {
  return withBudget(() => {
    // As in the form, an argument that `editable` names can be given although nothing describes it.
    const named = Object.fromEntries((editable === true ? [] : editable).map((name) => [name, null]));
    const source = schema && attempt(() => link(schema), undefined);
    const root: Place = { path: [], source: source ?? {}, value, original: { ...named, ...original } };
    const place = find(root, path);
    if (!place?.path.length) throw new UserFacingError({ message: `The call has no argument at "${String(path)}".` });

    const edited = withValue(value, place.path, next) as JsonObject;
    const isLocked = (at: Path): boolean =>
      (editable !== true && !editable.includes(String(at[0]))) ||
      at.some((_, last) => follow(root, at.slice(0, last + 1))?.locked);
    const locked = [place.path, ...changedPaths(value, edited)].find(isLocked);
    if (locked) throw new UserFacingError({ message: `The argument "${locked.join('.')}" is locked.` });
    return edited;
  });
}
