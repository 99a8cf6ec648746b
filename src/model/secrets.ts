import { equal, isObject, own, valueAt, type Json, type JsonObject } from './json.js';

/** What stands for a secret wherever it must not be kept or shown. */
export const MASK = '••••••••';

const objectsIn = (list: Json | undefined): JsonObject[] => (Array.isArray(list) ? list.filter(isObject) : []);

/** These schemas and all that they lead to. Every branch counts, since masking too much does no harm. */
function withBranches(schemas: (Json | undefined)[], root: JsonObject): JsonObject[] {
  const found = new Set(schemas.filter(isObject));
  for (const { $ref, allOf, anyOf, oneOf, then, else: otherwise } of found) {
    const steps = typeof $ref === 'string' ? $ref.split('/').slice(1) : undefined;
    const path = steps?.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const direct = objectsIn([(path && valueAt(root, path)) ?? null, then ?? null, otherwise ?? null]);
    for (const next of [direct, ...[allOf, anyOf, oneOf].map(objectsIn)].flat()) found.add(next);
  }
  return [...found];
}

/** Whether a schema marks its value as a secret. */
export const isSecret = ({ format, writeOnly }: JsonObject): boolean => format === 'password' || writeOnly === true;

/** What replaces a secret. `proposed` is what the model gave in its place. */
type Replace = (secret: Json, proposed: Json | undefined) => Json | undefined;

function replaceSecrets(args: JsonObject, root: JsonObject, original: JsonObject, replace: Replace): JsonObject {
  const visit = (value: Json, given: (Json | undefined)[], proposed: Json | undefined): Json | undefined => {
    const schemas = withBranches(given, root);
    if (given[0] !== root && schemas.some(isSecret)) return replace(value, proposed);
    if (!schemas.length) return value;
    if (Array.isArray(value)) {
      return value.map((item, index) => {
        const inner = schemas.flatMap(({ prefixItems, items }) => [
          valueAt(prefixItems, [index]) ?? (Array.isArray(items) ? items[index] : items),
        ]);
        return visit(item, inner, valueAt(proposed, [index])) ?? null;
      });
    }
    if (!isObject(value)) return value;
    const entries = Object.entries(value).flatMap(([key, item]) => {
      const inner = schemas.map(({ properties, additionalProperties }) => {
        return (isObject(properties) ? own(properties, key) : undefined) ?? additionalProperties;
      });
      const kept = visit(item, inner, valueAt(proposed, [key]));
      return kept === undefined ? [] : [[key, kept] as const];
    });
    return Object.fromEntries(entries);
  };
  return visit(args, [root], original) as JsonObject;
}

/** The arguments with {@link MASK} for each secret that differs from the proposed one. With no `proposed`, for all. */
export function maskSecrets(args: JsonObject, schema: JsonObject = {}, proposed: JsonObject = {}): JsonObject {
  return replaceSecrets(args, schema, proposed, (secret, given) => (equal(secret, given) ? secret : MASK));
}

/** The arguments with each secret as it was proposed, for a form on which it has to be typed again. */
export function forgetSecrets(args: JsonObject, schema: JsonObject = {}, proposed: JsonObject = {}): JsonObject {
  return replaceSecrets(args, schema, proposed, (_, given) => given);
}
