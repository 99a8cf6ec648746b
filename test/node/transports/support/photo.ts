import { createHash } from 'node:crypto';

/** A file with every byte value in it, and what a scripted model says of it if it arrives unchanged. */
export function photo(name = 'parcel.jpg', size = 200_000) {
  const bytes = createHash('shake256', { outputLength: size }).update(name).digest();
  // The chat checks that a file begins as its type says.
  bytes.set([0xff, 0xd8, 0xff, 0xe0]);
  const file = { name, mediaType: 'image/jpeg', data: bytes.toString('base64') };
  return { file, print: `image/jpeg ${createHash('sha256').update(bytes).digest('hex')}` };
}
