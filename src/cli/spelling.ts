import leven from 'leven';

const plain = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');

/** The end of a sentence about an unknown word: the likely word, or else the words that there are. */
export function likelyWord(written: string, known: readonly string[]): string {
  const slips = (word: string): number => leven(plain(written), plain(word));
  const [nearest] = known.toSorted((one, other) => slips(one) - slips(other));
  if (nearest === undefined) return '.';
  if (slips(nearest) <= Math.max(2, nearest.length / 3)) return `; did you mean "${nearest}"?`;
  return `; use one of ${known.slice(0, 20).join(', ')}${known.length > 20 ? ', …' : '.'}`;
}
