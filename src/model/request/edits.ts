import { equal, own, type JsonObject } from '../json/json.js';

/** The top-level keys whose values an edit changed, added or removed. */
export function changedKeys(before: JsonObject, after: JsonObject): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !equal(own(before, key), own(after, key)));
}

/** The first of the changed keys that `editable` does not allow. By default it allows all. */
export function lockedKey(editable: boolean | string[] = true, changed: string[]): string | undefined {
  return changed.find((key) => (Array.isArray(editable) ? !editable.includes(key) : !editable));
}
