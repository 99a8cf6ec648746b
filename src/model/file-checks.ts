// The rules for attached files, which the page applies before it sends and the server applies again.
import { MAX_FILE_BYTES, type FileLabel, type FileLimits } from './files.js';
import { localized } from './files.strings.js';
import type { LocalizedText } from './localized-text.js';

/** The most files in one message. */
export const MAX_FILES = 10;

/** How the types begin that can be told from their bytes. */
const SIGNATURES: Record<string, RegExp> = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'image/gif': /^GIF8[79]a/,
  'application/pdf': /^(\xef\xbb\xbf)?\s*%PDF-/,
};

/** PNG, JPEG, WebP, GIF and PDF, which the common models read. */
export const COMMON_TYPES = Object.keys(SIGNATURES);

export const UNKNOWN_TYPE = 'application/octet-stream';

/** A media type in lower case, without its parameters. */
export const essenceOf = (mediaType: string): string => mediaType.split(';')[0]!.trim().toLowerCase();

/** Whether text is padded base64, with nothing around it. */
export const isBase64 = (text: string): boolean => text.length % 4 === 0 && !/[^A-Za-z0-9+/=]|=[^=]|===/.test(text);

export const byteLengthOf = (base64: string): number =>
  (base64.length / 4) * 3 - (base64.slice(-2).match(/=/g)?.length ?? 0);

/** The type that a file's bytes show. A claim stands only for a type that has no signature here. */
export function realTypeOf({ mediaType, data }: { mediaType: string; data: string }): string {
  const start = atob(data.slice(0, 32));
  const claimed = essenceOf(mediaType);
  const found = COMMON_TYPES.find((type) => SIGNATURES[type]!.test(start));
  return found ?? (!claimed || COMMON_TYPES.includes(claimed) ? UNKNOWN_TYPE : claimed);
}

/** Whether a file fits an `accept` list, whose entries are as in HTML: `image/png`, `image/*` or `.csv`. */
function isAccepted({ name, mediaType }: FileLabel, accept: readonly string[]): boolean {
  return accept.map(essenceOf).some((rule) => {
    if (rule.startsWith('.')) return name.toLowerCase().endsWith(rule);
    return rule === '*/*' || rule === mediaType || rule === mediaType.replace(/\/.*/, '/*');
  });
}

/** An `accept` list as people know its entries: `PNG, PDF`. */
const typeNames = (accept: readonly string[]): string =>
  accept.map((rule) => (/^(\w+\/|\.)(\w+)$/.exec(rule)?.[2] ?? rule).toUpperCase().replace(/.*\/.*/, rule)).join(', ');

/** A size in the largest unit that it fills, rounded down. */
export function sizeText(bytes: number): string {
  const [unit, size] = bytes >= 2 ** 20 ? ['MiB', 2 ** 20] : bytes >= 1024 ? ['KiB', 1024] : ['B', 1];
  return `${Math.floor((10 * bytes) / size) / 10} ${unit}`;
}

/** Why a file of this type is refused, if it is. */
export function typeProblem(file: FileLabel, { accept }: FileLimits): LocalizedText | undefined {
  if (!accept || isAccepted(file, accept)) return undefined;
  const { name } = file;
  return accept.length ? localized('fileType', { name, types: typeNames(accept) }) : localized('fileNone', { name });
}

/** Why a file of `size` bytes cannot join files of the `others` sizes, if it cannot. */
export function sizeProblem(
  { name, size }: { name: string; size: number },
  others: readonly number[],
  { maxBytes = MAX_FILE_BYTES }: FileLimits,
): LocalizedText | undefined {
  if (!size) return localized('fileEmpty', { name });
  if (others.length >= MAX_FILES) return localized('fileCount', { name, limit: MAX_FILES });
  const total = others.reduce((sum, other) => sum + other, size);
  return total > maxBytes ? localized('fileSize', { name, limit: sizeText(maxBytes) }) : undefined;
}
