import { isObject, valueAt, type Json, type JsonObject } from '../json/json.js';

/** The members of a keyword that holds a list or a map. */
const partsOf = (keyword: Json | undefined): Json[] =>
  Array.isArray(keyword) || isObject(keyword) ? Object.values(keyword) : [];

/** Undoes the escapes of an address and of a JSON Pointer. Unlike `decodeURIComponent`, it takes a lone `%`. */
function decoded(step: string): string {
  const text = new URLSearchParams(`=${step.replace(/[+&]/g, encodeURIComponent)}`).get('')!;
  return text.replaceAll('~1', '/').replaceAll('~0', '~');
}

/** These values, and all that lies inside them. */
function withAllParts(values: Json[]): Json[] {
  const all = new Set(values);
  for (const part of all) for (const inner of partsOf(part)) all.add(inner);
  return [...all];
}

const marksSecret = ({ format, writeOnly }: JsonObject): boolean => format === 'password' || writeOnly === true;

/** What a `$ref` may point to, by a pointer, an `$anchor` or an `$id`. */
function targetsOf(reference: string, root: JsonObject): (Json | undefined)[] {
  const [address = '', fragment = ''] = reference.split('#');
  const [anchor, ...path] = fragment.split('/').map(decoded);
  if (!address && !anchor) return [valueAt(root, path)];
  const isNamed = ({ $anchor, $id }: JsonObject): boolean =>
    anchor ? $anchor === anchor || $id === `#${anchor}` : typeof $id === 'string' && $id.endsWith(address);
  return withAllParts([root])
    .filter((part) => isObject(part) && isNamed(part))
    .map((part) => valueAt(part, path));
}

/** The schema that names this very key or item. */
function ownSchema({ properties, prefixItems, items }: JsonObject, step: string | number): Json | undefined {
  return valueAt(typeof step === 'string' ? properties : (prefixItems ?? (Array.isArray(items) ? items : [])), [step]);
}

/** The schemas for any other. No pattern is run: each counts for every key. */
function otherSchemas(schema: JsonObject, step: string | number): (Json | undefined)[] {
  return typeof step === 'string'
    ? [schema.additionalProperties, ...partsOf(schema.patternProperties)]
    : [schema.items, schema.additionalItems];
}

/** A place in the arguments, with every schema that may describe it. All count, since masking too much does no harm. */
export class Place {
  readonly schemas: JsonObject[];
  /** It is a secret, or a part of one. */
  readonly isSecret: boolean;
  #mayHoldSecrets?: boolean;
  readonly #root: JsonObject;
  readonly #inside = new Map<string, Place>();

  constructor(root: JsonObject, given?: (Json | undefined)[]) {
    const found = new Set((given ?? [root]).filter(isObject));
    for (const { $ref, allOf, anyOf, oneOf, dependentSchemas, dependencies, then, else: otherwise } of found) {
      const listed = [allOf, anyOf, oneOf, dependentSchemas, dependencies].flatMap(partsOf);
      const referred = typeof $ref === 'string' ? targetsOf($ref, root) : [];
      for (const branch of [...referred, ...listed, then, otherwise].filter(isObject)) found.add(branch);
    }
    this.#root = root;
    this.schemas = [...found];
    this.isSecret = !!given && this.schemas.some(marksSecret);
  }

  /** False only where there is certainly no secret inside. A `$ref` may lead to any part of the whole schema. */
  get mayHoldSecrets(): boolean {
    const has = (schemas: Json[], test: (schema: JsonObject) => unknown): boolean =>
      withAllParts(schemas).filter(isObject).some(test);
    return (this.#mayHoldSecrets ??= has(
      has(this.schemas, ({ $ref }) => $ref) ? [this.#root] : this.schemas,
      marksSecret,
    ));
  }

  /** The place of a key or an item. Those that no schema names share one, so that a long list costs no more. */
  inside(step: string | number): Place {
    if (this.isSecret) return this;
    const ownKey = `${typeof step} ${step}`;
    if (this.#inside.has(ownKey)) return this.#inside.get(ownKey)!;
    const named = this.schemas.map((schema) => ownSchema(schema, step));
    const key = named.some((part) => part !== undefined) ? ownKey : typeof step;
    if (!this.#inside.has(key)) {
      const given = this.schemas.flatMap((schema, index) => named[index] ?? otherSchemas(schema, step));
      this.#inside.set(key, new Place(this.#root, given));
    }
    return this.#inside.get(key)!;
  }
}
