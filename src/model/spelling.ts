import leven from 'leven';

const plain = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');
const letters = (word: string): string => [...word].sort().join('');

/** The known word that this one is a misspelling of, if there is one. */
export function meantWord(written: string, known: readonly string[]): string | undefined {
  const word = plain(written);
  let meant: string | undefined;
  let least = word.length > 4 ? 3 : 2;
  for (const candidate of known) {
    const other = plain(candidate);
    if (Math.abs(other.length - word.length) >= least || word.length > 64) continue;
    // Two swapped letters are one slip of the fingers.
    const slips = leven(word, other) - Number(word !== other && letters(word) === letters(other));
    if (slips < least) [meant, least] = [candidate, slips];
  }
  return meant;
}
