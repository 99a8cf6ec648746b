// The files of a run's message: where AG-UI puts them, and which of them this server takes.
import { atLeastOne } from '../assistant/shared/options.js';
import { byteLengthOf, COMMON_TYPES, isBase64, realTypeOf, sizeProblem, typeProblem } from '../model/file-checks.js';
import { MAX_FILE_BYTES, type AttachedFile, type FileLimits } from '../model/files.js';
import { localized } from '../model/files.strings.js';
import { isObject, valueAt, type Json, type JsonObject } from '../model/json/json.js';
import { HttpProblem, jsonResponse, type Allowance } from './http.js';
import type { Server } from './route-context.js';
import { startOf } from './shorten.js';

const FILE_PARTS: unknown[] = ['image', 'audio', 'video', 'document', 'binary'];
const LONGEST_NAME = 255;

const listOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);
const textOf = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined);

const filePartsOf = (content: unknown): JsonObject[] => listOf(content).filter(({ type }) => FILE_PARTS.includes(type));

/** A part's base64. One that gives an address has none, since this server fetches nothing for a client. */
const dataOf = (part: JsonObject): string | undefined =>
  textOf(valueAt(part, ['source', 'type']) === 'data' ? valueAt(part, ['source', 'value']) : part.data);

/** Reads the `files` option. With `bodyLimit`, the default size is no more than fits such a body. */
export function fileLimitsOf(option: boolean | FileLimits = true, bodyLimit = Infinity): Required<FileLimits> {
  if (option === false) return { accept: [], maxBytes: 0 };
  const { accept = COMMON_TYPES, maxBytes = MAX_FILE_BYTES } = option === true ? {} : option;
  // A file's name says nothing of its bytes, so there are no rules by extension here.
  const isMediaType = (rule: unknown): boolean => typeof rule === 'string' && /^[\w.+*-]+\/[\w.+*-]+$/.test(rule);
  if (!Array.isArray(accept) || !accept.every(isMediaType)) {
    throw new TypeError('files.accept must be a list of media types, such as ["image/png", "image/*"].');
  }
  return { accept, maxBytes: Math.min(atLeastOne('files.maxBytes', maxBytes), Math.floor(bodyLimit * 0.7)) };
}

/** Lets a body pass its usual limit by as much as its files take. */
export function roomForFiles({ maxBytes }: Required<FileLimits>): Allowance {
  return {
    most: Math.ceil((maxBytes * 4) / 3),
    usedBy: (body) =>
      listOf(valueAt(body, ['messages']))
        .flatMap(({ content }) => filePartsOf(content))
        .reduce((sum, part) => sum + (dataOf(part)?.length ?? 0), 0),
  };
}

/** The files in a message's content, each with the type that its bytes show. Refuses all if one is not taken. */
export function readFiles(content: unknown, limits: FileLimits): AttachedFile[] {
  const sizes: number[] = [];
  return filePartsOf(content).map((part, index) => {
    const given = valueAt(part, ['metadata', 'filename']) ?? valueAt(part, ['metadata', 'name']) ?? part.filename;
    const name = startOf(textOf(given)?.trim() || `file-${index + 1}`, LONGEST_NAME);
    const data = dataOf(part);
    if (data === undefined || !isBase64(data)) throw new HttpProblem(400, localized('fileUnreadable', { name }));

    const claimed = textOf(valueAt(part, ['source', 'mimeType']) ?? part.mimeType) ?? '';
    const file = { name, mediaType: realTypeOf({ mediaType: claimed, data }), data };
    const wrongType = typeProblem(file, limits);
    if (wrongType) throw new HttpProblem(415, wrongType);
    const size = byteLengthOf(data);
    const wrongSize = sizeProblem({ name, size }, sizes, limits);
    if (wrongSize) throw new HttpProblem(size ? 413 : 400, wrongSize);
    sizes.push(size);
    return file;
  });
}

/** Says which files are taken, so that a client can refuse one before it uploads it. */
export function serveFileLimits({ files }: Server): Promise<Response> {
  return Promise.resolve(jsonResponse({ files }));
}
