// What the scripted models say about files, and the files that they send.
import { createHash } from 'node:crypto';

/** A PNG of one pixel, in base64. */
export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';

/** Names each file by its type and its SHA-256, so that the reply shows exactly what reached the model. */
export function describeFiles(files) {
  const print = ({ mediaType, bytes }) => `${mediaType} ${createHash('sha256').update(bytes).digest('hex')}`;
  return `Files: ${files.map(print).join(', ')}`;
}
