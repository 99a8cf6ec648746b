/** The most calls in one request. */
export const MAX_CALLS = 500;

/** The most bytes in one request or one frame of a stream. */
export const MAX_BYTES = 8 * 1024 * 1024;

/** The deepest nesting in one request. */
export const MAX_DEPTH = 64;

/** Whether text takes more than {@link MAX_BYTES} as UTF-8. */
export function isOversized(text: string): boolean {
  // A UTF-16 unit takes one to three bytes, so most text is judged without encoding it.
  if (text.length * 3 <= MAX_BYTES) return false;
  return text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES;
}
