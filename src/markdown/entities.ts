/** Runs of names whose characters follow one another in Unicode, by the first code point. */
const RUNS: Record<number, string> = {
  0x22: 'quot num dollar percnt amp apos lpar rpar ast plus comma',
  0x3c: 'lt equals gt',
  0x7b: 'lbrace vert rbrace',
  0xa0:
    'nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute ' +
    'micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig ' +
    'Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times ' +
    'Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave ' +
    'eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave ' +
    'uacute ucirc uuml yacute thorn yuml',
  0x152: 'OElig oelig',
  0x2002: 'ensp emsp',
  0x2009: 'thinsp',
  0x2013: 'ndash mdash',
  0x2018: 'lsquo rsquo sbquo',
  0x201c: 'ldquo rdquo bdquo',
  0x2020: 'dagger Dagger bull',
  0x2026: 'hellip',
  0x20ac: 'euro',
  0x2122: 'trade',
  0x2190: 'larr uarr rarr darr harr',
  0x2212: 'minus',
  0x221e: 'infin',
  0x2248: 'asymp',
  0x2260: 'ne equiv',
  0x2264: 'le ge',
  0x2713: 'check',
};

const NAMED = new Map(
  Object.entries(RUNS).flatMap(([first, names]) => names.split(' ').map((name, i) => [name, Number(first) + i])),
);

/** A character after a backslash, or a character reference. */
export const ENCODED = /\\[!-/:-@[-`{-~]|&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,8});/g;

/** Decodes escapes, numeric character references and the common named ones. Other names stay as written. */
export function decode(text: string): string {
  return text.replace(ENCODED, (written) => {
    if (written[0] === '\\') return written[1]!;
    const code = written[1] === '#' ? Number(`0${written.slice(2, -1)}`) : NAMED.get(written.slice(1, -1));
    if (code === undefined) return written;
    const isCharacter = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return String.fromCodePoint(isCharacter ? code : 0xfffd);
  });
}
