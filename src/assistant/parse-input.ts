import { equal, isNumeric, stringify, valueAt, type JsonObject, type Path } from '../model/json.js';
import { parseJson } from '../model/parse-json.js';
import { Problem } from '../model/problem.js';
import { fieldName, toJson } from '../model/to-json.js';
import { validate } from '../validation/index.js';
import type { Tool } from './tool.js';
import { note } from './words.js';

/** Gives a tool's input, or throws a {@link Problem} that names the first wrong field and the cause. */
export async function parseInput(tool: Tool, args: JsonObject): Promise<unknown> {
  // A copy, so that a tool cannot change the record. It is read as a ledger would give it back, with long integers as bigint.
  const copy = parseJson(stringify(toJson(args, 'arguments')));
  const parsed = await tool.input['~standard'].validate(copy);
  if (!parsed.issues) return parsed.value;
  const { path = [], message, expected } = parsed.issues[0] as { path?: Path; message: string; expected?: string };
  const field = fieldName('', path).replace(/^\./, '') || 'arguments';
  if (expected === 'number' && isNumeric(valueAt(copy, path))) {
    throw new Problem(note('runBadArgument', { field, cause: note('runTooManyDigits').message }));
  }
  // zod/mini has no messages of its own, so the form's are used.
  const plain = message === 'Invalid input' && validate(tool.parameters, args).find((issue) => equal(issue.path, path));
  throw new Problem(note('runBadArgument', { field, cause: plain ? plain.message : message }));
}
