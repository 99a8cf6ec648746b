import { createHash } from 'node:crypto';

/** A file with every byte value in it, and what a scripted model says of it if it arrives unchanged. */
export function photo(name = 'parcel.jpg', size = 200_000) {
  const bytes = createHash('shake256', { outputLength: size }).update(name).digest();
  const file = { name, mediaType: 'image/jpeg', data: bytes.toString('base64') };
  return { file, print: `image/jpeg ${createHash('sha256').update(bytes).digest('hex')}` };
}
