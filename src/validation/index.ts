import { stringify, type Json, type JsonObject, type Path } from '../model/json.js';
import type { Note } from '../model/phrases.js';
import { Checker } from './checker.js';
import { link } from './references.js';
import { note } from './words.js';

/** A failed check, as a sentence to stand at the field that `path` leads to. */
export interface Issue extends Note {
  path: Path;
  /** The server may well accept the value, so this must not stand in the way of Confirm. */
  warning?: true;
}

/**
 * Checks a value against a JSON Schema, and changes neither. It never throws:
 * a schema that cannot be used gives one issue, with the code `schemaUnusable`.
 */
export function validate(schema: JsonObject, value: Json, _original?: Json): Issue[] {
  try {
    const issues = new Checker().check(link(schema), value).map((failure) => ({ ...failure.note, path: failure.path }));
    // Several parts of a schema can ask for the same thing.
    return [...new Map(issues.map((issue) => [stringify(issue), issue])).values()];
  } catch {
    return [{ ...note('schemaUnusable'), path: [] }];
  }
}
