import { equal, isObject, valueAt, type Json, type JsonObject, type Path } from '../json/json.js';
import { Place } from './secret-places.js';

/** What stands for a secret wherever it must not be kept or shown. */
export const MASK = '••••••••';

const roots = new WeakMap<JsonObject, Place>();

function placeAt(schema: JsonObject = {}, path: Path = []): Place {
  if (!roots.has(schema)) roots.set(schema, new Place(schema));
  return path.reduce((place, step) => place.inside(step), roots.get(schema)!);
}

/** Whether the value at a path is a secret, or a part of one. */
export const isSecretAt = (schema: JsonObject | undefined, path: Path): boolean => placeAt(schema, path).isSecret;

/** What replaces a secret. `proposed` is what the model gave in its place. */
type Replace = (secret: Json, proposed: Json | undefined) => Json | undefined;

function replaceSecrets(value: Json, place: Place, proposed: Json | undefined, replace: Replace): Json | undefined {
  // Dots would claim a value where there is none.
  if (value === null || value === '' || !place.schemas.length) return value;
  if (place.isSecret) return replace(value, proposed);
  const kept = (item: Json, step: string | number): Json | undefined =>
    replaceSecrets(item, place.inside(step), valueAt(proposed, [step]), replace);
  // A long list is masked many times for each key in a form.
  if (Array.isArray(value)) return place.mayHoldSecrets ? value.map((item, index) => kept(item, index) ?? null) : value;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, kept(item, key)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined)) as JsonObject;
}

/** The arguments with {@link MASK} for each secret that differs from the proposed one. With no `proposed`, for all. */
export function maskSecrets(args: JsonObject, schema?: JsonObject, proposed?: JsonObject): JsonObject {
  const mask: Replace = (secret, given) => (equal(secret, given) ? secret : MASK);
  return replaceSecrets(args, placeAt(schema), proposed, mask) as JsonObject;
}

/** The value at a path in the arguments, with {@link MASK} for each secret. */
export function maskSecretsAt(value: Json, schema: JsonObject | undefined, path: Path): Json {
  return replaceSecrets(value, placeAt(schema, path), undefined, () => MASK)!;
}

/** The arguments with each secret as it was proposed, for a form on which it has to be typed again. */
export function forgetSecrets(args: JsonObject, schema?: JsonObject, proposed?: JsonObject): JsonObject {
  return replaceSecrets(args, placeAt(schema), proposed, (_, given) => given) as JsonObject;
}
