import type { ZodMiniType } from 'zod/mini';
import { equal, isNumeric, stringify, valueAt, type JsonObject, type Path } from '../../model/json/json.js';
import { parseJson } from '../../model/json/parse-json.js';
import { fieldName, toJson } from '../../model/json/to-json.js';
import { notesOf, type LocalizedText } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { validate } from '../../validation/index.js';
import { findRunaway } from '../../validation/runaway.js';
import type { Reporter } from '../shared/reporter.js';
import { localized } from '../shared/strings.js';
import { guarded } from './guarded.js';
import type { Tool } from './tool.js';

export const fieldAt = (path: Path): string => fieldName('', path).replace(/^\./, '') || 'arguments';

/** A fault in one argument. */
export function badArgument(path: Path, { message, code, values }: LocalizedText): LocalizedText {
  const cause = { message, code, ...(values && { values }) };
  return { ...localized('runBadArgument', { field: fieldAt(path), cause: message }), ...notesOf(cause) };
}

/** Names the field that an issue is about, and the cause. */
export function faultIn(values: JsonObject, schema: JsonObject, issue: { message: string }): LocalizedText {
  const { path = [], message, expected } = issue as { path?: Path; message: string; expected?: string };
  if (expected === 'number' && isNumeric(valueAt(values, path))) {
    return badArgument(path, localized('runTooManyDigits'));
  }
  // zod/mini has no messages of its own, so the form's are used.
  const plain = message === 'Invalid input' && validate(schema, values).find((other) => equal(other.path, path));
  return badArgument(path, plain || { message });
}

/** Gives a tool's input, or throws a {@link UserFacingError} that names the first wrong field and the cause. */
export async function parseInput(reporter: Reporter, tool: Tool, args: JsonObject): Promise<unknown> {
  // A copy, so that a tool cannot change the record. It is read as a ledger would give it back, with long integers as bigint.
  const copy = parseJson(stringify(toJson(args, 'arguments'))) as JsonObject;
  if (!tool.input._zod) {
    // No other schema follows, so what cannot be checked is refused too.
    const [issue] = validate(tool.parameters, copy);
    if (issue) throw new UserFacingError(badArgument(issue.path, issue));
    return copy;
  }
  const runaway = findRunaway(tool.parameters, args);
  if (runaway) throw new UserFacingError(faultIn(copy, tool.parameters, runaway));
  // The standard validate() runs an async refinement twice, and leaves the first rejection unhandled.
  const parsed = await guarded(reporter, `The input of ${tool.name}`, () =>
    (tool.input as ZodMiniType).safeParseAsync(copy),
  );
  if (parsed.success) return parsed.data;
  throw new UserFacingError(faultIn(copy, tool.parameters, parsed.error.issues[0]!));
}
