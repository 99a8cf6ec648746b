import { changedPaths } from '../model/request/changes.js';
import { isObject, own, type Json, type JsonObject, type Path } from '../model/json/json.js';
import { link, targetOf } from './references.js';
import { listIn, objectIn, typesOf } from './schema.js';

/** These schemas and all that certainly hold with them. A union counts only where its other branches are null. */
function withCertain(parts: (Json | undefined)[]): JsonObject[] {
  const found = new Set(parts.filter(isObject));
  for (const schema of found) {
    const unions = [schema.anyOf, schema.oneOf].map((union) =>
      listIn(union).filter((branch) => typesOf(objectIn(branch)).join() !== 'null'),
    );
    const certain = [targetOf(schema), ...listIn(schema.allOf), ...unions.filter(({ length }) => length === 1).flat()];
    for (const part of certain.filter(isObject)) found.add(part);
  }
  return [...found];
}

/**
 * The first edit of a `readOnly` property, which no form allows. Those in a list's items are passed over, since
 * removing one item and adding another changes them too.
 */
export function readOnlyEdit(schema: JsonObject, proposed: JsonObject, edited: JsonObject): Path | undefined {
  const root = withCertain([link(schema)]);
  return changedPaths(proposed, edited).find((path) => {
    let schemas = root;
    return path.some((step) => {
      const named = schemas.map(({ properties }) => own(objectIn(properties), String(step)));
      schemas = typeof step === 'string' ? withCertain(named) : [];
      return schemas.some(({ readOnly }) => readOnly === true);
    });
  });
}
