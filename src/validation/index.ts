import type { Json, JsonObject } from '../model/json/json.js';
import { issuesOf, type Issue } from './issues.js';
import * as patterns from './patterns/check.js';

export type { Issue };

/**
 * Checks a value against a JSON Schema, and changes neither. `original` is what the backend proposed.
 * It never throws, and takes a bounded number of steps: what cannot be checked gets a warning at its place.
 */
export function validate(schema: JsonObject, value: Json, original?: Json): Issue[] {
  return issuesOf(schema, value, original, patterns);
}
