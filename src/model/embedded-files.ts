// Tools return images inside their JSON. These lift them out, so that the person sees a picture in place of base64.
import { mayEmbedFiles, type SentFile } from './files.js';
import { isObject, stringify, type Json, type JsonObject } from './json/json.js';
import { parseJson } from './json/parse-json.js';
import type { TransportEvent } from './transport.js';

/** What MCP, the AI SDK, ADK, LangChain, Anthropic and AG-UI call a file's type and its bytes. */
const TYPE_FIELD = /^(mime|media)_?type$/i;
const BYTES_FIELDS = ['data', 'blob', 'base64', 'value'];

/** Shorter text may as well be a word or an id. */
const SHORTEST_BASE64 = 40;

const DATA_URL = /^data:([^;,]*)[^,]*;base64,/i;

/** Stands where the bytes were. */
const LIFTED = '…';

const isBytes = (value: Json | undefined): value is string =>
  typeof value === 'string' && value.length >= SHORTEST_BASE64 && !/[^\w+/=\r\n-]/.test(value);

function parsed(text: string): Json {
  try {
    return /^\s*[[{]/.test(text) ? parseJson(text) : text;
  } catch {
    return text;
  }
}

function fileNameIn({ name, filename, displayName, uri }: JsonObject): string | undefined {
  const given = [filename, name, displayName].find((each) => typeof each === 'string');
  return given ?? (typeof uri === 'string' ? uri.split('/').at(-1) : undefined);
}

/** The value without the bytes of its files, which are added to `files`. */
function lift(value: Json, files: SentFile[]): Json {
  if (Array.isArray(value)) return value.map((item) => lift(item, files));
  if (typeof value === 'string') {
    const [prefix, mediaType] = DATA_URL.exec(value) ?? [];
    if (prefix && isBytes(value.slice(prefix.length))) {
      files.push({ mediaType, data: value.slice(prefix.length) });
      return LIFTED;
    }
    const inner = mayEmbedFiles(value) ? parsed(value) : value;
    const count = files.length;
    const rest = typeof inner === 'string' ? inner : lift(inner, files);
    return files.length > count ? rest : value;
  }
  if (!isObject(value)) return value;
  const mediaType = Object.entries(value).find(([field]) => TYPE_FIELD.test(field))?.[1];
  const field = BYTES_FIELDS.find((each) => isBytes(value[each]));
  if (typeof mediaType === 'string' && field) {
    files.push({ name: fileNameIn(value), mediaType, data: value[field] as string });
    return { ...value, [field]: LIFTED };
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, lift(item, files)]));
}

/** The words of a list of content blocks, as MCP's, where it holds only words and lifted images. */
function wordsOf(value: Json): string | undefined {
  const { content, isError: _isError, ...others } = isObject(value) ? value : { content: value };
  if (!Array.isArray(content) || Object.keys(others).length) return undefined;
  const blocks = content.filter((block) => !isObject(block) || block.data !== LIFTED);
  const texts = blocks.map((block) => (isObject(block) && block.type === 'text' ? block.text : undefined));
  return texts.every((text) => typeof text === 'string') ? texts.join('\n') : undefined;
}

/** A result's text without the files in it, and those files. */
export function liftFiles(text: string): { text: string; files: SentFile[] } {
  const files: SentFile[] = [];
  const rest = lift(text, files);
  if (!files.length) return { text, files };
  return { text: rest === LIFTED ? '' : (wordsOf(rest) ?? stringify(rest)), files };
}

/** News of a call without the files in its text, and then an event for each of those. */
export function withFilesLifted<Outcome extends TransportEvent & { type: 'outcome' }>(
  outcome: Outcome,
): [Outcome, ...(TransportEvent & { type: 'file' })[]] {
  const { text, files } = liftFiles(outcome.text ?? '');
  if (!files.length) return [outcome];
  return [{ ...outcome, text: text || undefined }, ...files.map((file) => ({ type: 'file' as const, ...file }))];
}
