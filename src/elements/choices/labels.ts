import { currentValues, type CallState } from '../../conversation/state/card-state.js';
import { entryFor, valueText, withoutIndexes } from '../../model/card/bindings.js';
import { equal, isObject, type Json, type Path } from '../../model/json/json.js';
import type { Choice, ValueLabel } from '../../model/request/choices.js';
import type { Call } from '../../model/request/request.js';
import { isSecretAt } from '../../model/request/secrets.js';
import { listsOf } from './sources.js';

/** A value in a call's arguments, with the name by which bindings know it. */
export type ValuePlace = Omit<ValueLabel, 'label'>;

/** What this page's searches have found out about each call's values. */
export const foundLabels = new WeakMap<Call, readonly ValueLabel[]>();

/** Each value that could have a label, as it is now and as it was proposed. A secret is never looked up. */
export function placesOf(row: CallState): ValuePlace[] {
  const { call } = row;
  const within = (value: Json, path: Path): ValuePlace[] => {
    if (isSecretAt(call.schema, path)) return [];
    if (Array.isArray(value)) return value.flatMap((item, index) => within(item, [...path, index]));
    const inner = Object.entries(isObject(value) ? value : {}).flatMap(([key, item]) => within(item, [...path, key]));
    return path.length ? [{ name: path.join('.'), value }, ...inner] : inner;
  };
  const versions = [currentValues(row), ...(row.edits ? [call] : [])];
  return versions.flatMap(({ config, payload }) => within({ ...config, ...payload }, []));
}

/** The choice that a value is, if that is known. */
export function choiceAt({ call, labels = [] }: CallState, { name, value }: ValuePlace): Choice | undefined {
  const isIt = (choice: Choice): boolean => equal(choice.value, value);
  return (
    entryFor(listsOf(call), name)?.find(isIt) ??
    [...(foundLabels.get(call) ?? []), ...labels].find(
      (known) => withoutIndexes(known.name) === withoutIndexes(name) && isIt(known),
    )
  );
}

const drawn = new WeakMap<CallState, { found?: readonly ValueLabel[]; labels: ValueLabel[] }>();

/** The labels of a call's values, where they are known and say more than the value does. */
export function labelsOf(row: CallState): ValueLabel[] {
  const found = foundLabels.get(row.call);
  const known = drawn.get(row);
  if (known && known.found === found) return known.labels;
  const labels = placesOf(row).flatMap((place) => {
    const label = choiceAt(row, place)?.label;
    return label && label !== valueText(place.value) ? { ...place, label } : [];
  });
  drawn.set(row, { found, labels });
  return labels;
}
