import { equal, isObject, own, valueAt, type Json, type JsonObject, type Path } from './json.js';

/** What stands for a secret wherever it must not be kept or shown. */
export const MASK = '••••••••';

/** The members of a keyword that holds a list or a map. */
const partsOf = (keyword: Json | undefined): Json[] =>
  Array.isArray(keyword) || isObject(keyword) ? Object.values(keyword) : [];

/** What a `$ref` may point to, by a pointer, an `$anchor` or an `$id`. */
function targetsOf(reference: string, root: JsonObject): (Json | undefined)[] {
  const [address = '', fragment = ''] = reference.split('#');
  const decoded = (step: string): string =>
    new URLSearchParams(`=${step.replace(/[+&]/g, encodeURIComponent)}`).get('')!;
  const [anchor, ...steps] = fragment.split('/');
  const path = steps.map((step) => decoded(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  if (!address && !anchor) return [valueAt(root, path)];
  const all = new Set<Json>([root]);
  for (const part of all) for (const inner of partsOf(part)) all.add(inner);
  const isNamed = ({ $anchor, $id }: JsonObject): boolean =>
    anchor ? $anchor === anchor || $id === `#${anchor}` : typeof $id === 'string' && $id.endsWith(address);
  return [...all]
    .filter(isObject)
    .filter(isNamed)
    .map((part) => valueAt(part, path));
}

const branches = new WeakMap<JsonObject, WeakMap<JsonObject, JsonObject[]>>();

/** The schemas that one leads to directly. */
function branchesOf(schema: JsonObject, root: JsonObject): JsonObject[] {
  const known = branches.get(root) ?? new WeakMap<JsonObject, JsonObject[]>();
  branches.set(root, known);
  if (!known.has(schema)) {
    const { $ref, allOf, anyOf, oneOf, dependentSchemas, dependencies, then, else: otherwise } = schema;
    const listed = [allOf, anyOf, oneOf, dependentSchemas, dependencies].flatMap(partsOf);
    const referred = typeof $ref === 'string' ? targetsOf($ref, root) : [];
    known.set(schema, [...referred, ...listed, then, otherwise].filter(isObject));
  }
  return known.get(schema)!;
}

/** These schemas and all that they lead to. Every branch counts, since masking too much does no harm. */
function withBranches(schemas: (Json | undefined)[], root: JsonObject): JsonObject[] {
  const found = new Set(schemas.filter(isObject));
  for (const schema of found) for (const branch of branchesOf(schema, root)) found.add(branch);
  return [...found];
}

/** The schemas that may describe a key or an item. No pattern is run: each counts for any key that is not named. */
function schemasInside(schemas: JsonObject[], step: string | number, root: JsonObject): JsonObject[] {
  const inner = schemas.flatMap((schema) => {
    const { prefixItems, items, additionalItems, properties, patternProperties, additionalProperties } = schema;
    if (typeof step === 'number') {
      return [valueAt(prefixItems, [step]) ?? (Array.isArray(items) ? (items[step] ?? additionalItems) : items)];
    }
    const named = isObject(properties) ? own(properties, step) : undefined;
    return named === undefined ? [additionalProperties, ...partsOf(patternProperties)] : [named];
  });
  return withBranches(inner, root);
}

/** Whether a schema marks its value as a secret. */
export const isSecret = ({ format, writeOnly }: JsonObject): boolean => format === 'password' || writeOnly === true;

/** The schemas that may describe the value at a path. Inside a secret, they are that secret's. */
function schemasAt(root: JsonObject, path: Path): JsonObject[] {
  return path.reduce(
    (schemas, step, depth) => (depth && schemas.some(isSecret) ? schemas : schemasInside(schemas, step, root)),
    withBranches([root], root),
  );
}

/** Whether the value at a path is a secret, or a part of one. */
export const isSecretAt = (schema: JsonObject, path: Path): boolean =>
  path.length > 0 && schemasAt(schema, path).some(isSecret);

/** Dots would claim a value where there is none. */
const isBlank = (value: Json): boolean => value === null || value === '';

/** What replaces a secret. `proposed` is what the model gave in its place. */
type Replace = (secret: Json, proposed: Json | undefined) => Json | undefined;

function replaceSecrets(args: Json, root: JsonObject, original: JsonObject, replace: Replace, path: Path = []): Json {
  const visit = (value: Json, schemas: JsonObject[], proposed: Json | undefined): Json => {
    if (!schemas.length) return value;
    const kept = (item: Json, step: string | number): Json | undefined => {
      const inner = schemasInside(schemas, step, root);
      const given = valueAt(proposed, [step]);
      return inner.some(isSecret) && !isBlank(item) ? replace(item, given) : visit(item, inner, given);
    };
    if (Array.isArray(value)) return value.map((item, index) => kept(item, index) ?? null);
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [key, kept(item, key)]);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined)) as JsonObject;
  };
  return visit(args, schemasAt(root, path), original);
}

/** The arguments with {@link MASK} for each secret that differs from the proposed one. With no `proposed`, for all. */
export function maskSecrets(args: JsonObject, schema: JsonObject = {}, proposed: JsonObject = {}): JsonObject {
  return replaceSecrets(args, schema, proposed, (secret, given) =>
    equal(secret, given) ? secret : MASK,
  ) as JsonObject;
}

/** The value at a path in the arguments, with {@link MASK} for each secret. */
export function maskSecretsAt(value: Json, schema: JsonObject = {}, path: Path): Json {
  return isSecretAt(schema, path) && !isBlank(value) ? MASK : replaceSecrets(value, schema, {}, () => MASK, path);
}

/** The arguments with each secret as it was proposed, for a form on which it has to be typed again. */
export function forgetSecrets(args: JsonObject, schema: JsonObject = {}, proposed: JsonObject = {}): JsonObject {
  return replaceSecrets(args, schema, proposed, (_, given) => given) as JsonObject;
}
