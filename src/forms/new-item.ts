import { isObject, own, type Json } from '../model/json/json.js';
import { listIn, typeOf } from '../validation/schema.js';
import { awaiting, startingValue } from './edits.js';
import type { Field } from './field.js';
import type { Memory } from './memory.js';
import { shapesOf } from './shape.js';

/**
 * A blank value with the fields and types of its siblings, for a list whose items no schema describes. The nearest
 * sibling comes last. It prepares `memory`, so that a number is null, and stands in the way of Confirm, until typed.
 */
function blankLike(siblings: Json[], memory: Memory): Json {
  const model = siblings.findLast((sibling) => sibling !== null);
  if (model === undefined) return null;
  const shapes = shapesOf(undefined);
  memory.shape = shapes.findIndex(({ kind }) => kind === typeOf(model));
  if (Array.isArray(model)) memory.examples = siblings.flatMap(listIn);
  if (!isObject(model)) {
    const value = startingValue(shapes[memory.shape]!);
    if (value === undefined) memory.draft = awaiting();
    return value ?? null;
  }
  const groups = siblings.filter(isObject);
  const valuesOf = (key: string): Json[] => groups.map((group) => own(group, key) ?? null);
  const keys = new Set(groups.flatMap((group) => Object.keys(group)));
  return Object.fromEntries([...keys].map((key) => [key, blankLike(valuesOf(key), memory.child(key))]));
}

/** The value with which a new item of a list, or a new key of a group, starts. It prepares the new `memory`. */
export function newValue(parent: Field, source: Json | undefined, memory: Memory): Json {
  const isItem = parent.shape.kind === 'array';
  // A list that has been emptied is still like what it held.
  const siblings =
    [parent.value, parent.original, parent.memory.examples].map(listIn).find((list) => list.length) ?? [];
  if (isItem && source === undefined && siblings.some((sibling) => sibling !== null))
    return blankLike(siblings, memory);
  const shapes = shapesOf(source).filter(({ kind }) => kind !== 'null');
  // A new item is most likely of the same kind as the one before it.
  const before = isItem ? parent.children.at(-1)?.memory.shape : 0;
  memory.shape = before && shapes[before] ? before : 0;
  const value = shapes.length ? startingValue(shapes[memory.shape]!) : null;
  if (value === undefined) memory.draft = awaiting();
  return value ?? null;
}
