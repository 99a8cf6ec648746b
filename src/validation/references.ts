import { isObject, valueAt, type Json, type JsonObject } from '../model/json/json.js';
import { toJson } from '../model/json/to-json.js';

/** Keywords whose values are data, in which a `$ref` or an `$id` means nothing. */
const DATA = ['const', 'default', 'enum', 'examples'];
/** Keywords whose keys are names, and may therefore be spelt like any keyword. */
const BY_NAME = ['properties', 'patternProperties', 'dependentSchemas', 'definitions', '$defs'];

/** Each `$ref` repeats the `$id` above it, so a very long one is not followed. */
const MAX_ADDRESS = 2000;

const linked = new WeakMap<JsonObject, JsonObject>();
const targets = new WeakMap<JsonObject, Json | undefined>();

/** An address that cannot be read names nothing, and spoils no other. */
const resolve = (address: string, base: string): string =>
  base.length < MAX_ADDRESS && URL.canParse(address, base)
    ? new URL(address, base).href
    : `schema:/${encodeURIComponent(address)}`;

function decode(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

function resolveAll(root: JsonObject): void {
  const named = new Map<string, JsonObject>();
  const references = new Map<JsonObject, string>();
  const visit = (part: Json, parentBase: string, holdsNames = false): void => {
    if (Array.isArray(part)) return part.forEach((item) => visit(item, parentBase));
    if (!isObject(part)) return;
    const { $id, $anchor, $ref } = part;
    const base = typeof $id === 'string' ? resolve($id, parentBase).replace(/#$/, '') : parentBase;
    if (!named.has(base)) named.set(base, part);
    if (typeof $anchor === 'string') named.set(resolve(`#${$anchor}`, base), part);
    if (typeof $ref === 'string') references.set(part, resolve($ref, base));
    for (const [key, inner] of Object.entries(part)) {
      if (holdsNames || !DATA.includes(key)) visit(inner, base, !holdsNames && BY_NAME.includes(key));
    }
  };
  visit(root, 'schema:/');

  for (const [part, address] of references) {
    const [base, fragment = ''] = address.split('#');
    const [anchor, ...steps] = decode(fragment).split('/');
    const path = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    targets.set(part, valueAt(named.get(anchor ? address : base!), anchor ? [] : path));
  }
}

/** A copy of a schema in which {@link targetOf} can follow each `$ref`. Throws if the schema cannot be read. */
export function link(schema: JsonObject): JsonObject {
  if (!linked.has(schema)) {
    // Two schemas may share a part whose `$ref` means something else in each.
    const copy = toJson(schema, 'schema') as JsonObject;
    resolveAll(copy);
    linked.set(schema, copy);
  }
  return linked.get(schema)!;
}

/** What the `$ref` of a part of a linked schema points to. */
export const targetOf = (schema: JsonObject): Json | undefined => targets.get(schema);
