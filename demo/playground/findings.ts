/* eslint-disable no-restricted-syntax -- The review behind `debug` has no public entry, and this page shows the same. */
import { checkRequest } from '../../src/model/request/check-request.js';
import { parseJson } from '../../src/model/json/parse-json.js';
import type { LocalizedText } from '../../src/model/localized-text.js';
import { textOfError } from '../../src/model/user-facing-error.js';
import { reviewRequest } from '../../src/validation/review/index.js';

/** A mistake in the written request. */
export interface Finding {
  message: string;
  /** From 1. */
  line?: number;
}

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|[“”„″«»][^“”„″«»]*[“”„″«»]|[\n{}[\],]|[\w.+-]+/g;

/** The line on which each field starts, in text that is known to be JSON. */
function linesOfFields(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const open: { field: string; index?: number }[] = [];
  let field: string | undefined = 'request';
  let line = 1;
  for (const [token] of text.matchAll(TOKEN)) {
    const parent = open.at(-1);
    if (/^[\n/]/.test(token)) line += token.split('\n').length - 1;
    else if (token === '}' || token === ']') open.pop();
    else if (token === ',') field = parent!.index === undefined ? undefined : `${parent!.field}[${++parent!.index}]`;
    else {
      field ??= `${parent?.field}.${token.slice(1, -1)}`;
      if (!lines.has(field)) lines.set(field, line);
      if (token !== '{' && token !== '[') continue;
      open.push({ field, index: token === '[' ? 0 : undefined });
      field = token === '[' ? `${field}[0]` : undefined;
    }
  }
  return lines;
}

/** What is wrong with the text of a request, from the first line to the last. */
export function findingsIn(text: string): Finding[] {
  if (!text.trim()) return [];
  let request: unknown;
  try {
    request = parseJson(text, { field: 'request', lenient: true });
  } catch (error) {
    const { message, values }: LocalizedText = textOfError(error);
    return [{ message, line: values?.line as number | undefined }];
  }
  const mistakes = reviewRequest(request);
  const { problem } = checkRequest(request);
  const refused = String(problem?.values?.field ?? '');
  if (problem && !mistakes.some(({ field }) => field === refused)) mistakes.push({ ...problem, field: refused });

  const lines = linesOfFields(text);
  return mistakes
    .map(({ field, message }) => ({ message, line: lines.get(field) ?? lines.get(field.replace(/\.[^.]*$/, '')) }))
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
