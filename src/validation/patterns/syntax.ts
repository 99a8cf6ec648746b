/** A regular expression's structure. What one character matches is left to the engine. */
export type Term =
  | { kind: 'character' | 'edge' | 'reference'; source: string }
  | { kind: 'either'; branches: Term[][] }
  | { kind: 'repeat'; body: Term; min: number; max: number }
  | { kind: 'look'; body: Term; behind: boolean; negated: boolean };

const TOKEN =
  /\((?:\?(?:<?[=!]|<[^>]+>|[^]))?|(?:[*+?]|\{[\d,]+\})\??|\[(?:\\[^]|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|x..|c.|k<[^>]*>|\d+|[^])|[^]/gu;
const COUNTS: Record<string, string> = { '*': '0,', '+': '1,', '?': '0,1' };

/** Parses a pattern that `RegExp` has accepted in Unicode mode. Throws on a group that sets flags. */
export function parsePattern(source: string): Term {
  const tokens = source.matchAll(TOKEN);
  const group = (): Term => {
    const branches: Term[][] = [[]];
    for (let [token] = tokens.next().value ?? []; token && token !== ')'; [token] = tokens.next().value ?? []) {
      const terms = branches.at(-1)!;
      if (token === '|') branches.push([]);
      else if (/^[*+?{]/.test(token)) {
        const [min, max = min] = (COUNTS[token[0]!] ?? token.replace(/[{}?]/g, '')).split(',');
        terms.push({ kind: 'repeat', body: terms.pop()!, min: Number(min), max: Number(max || Infinity) });
      } else if (/^\(\?[^<=!:]/.test(token)) throw new SyntaxError(token);
      else if (/^\(.*[=!]$/.test(token)) {
        terms.push({ kind: 'look', body: group(), behind: token[2] === '<', negated: token.endsWith('!') });
      } else if (token.startsWith('(')) terms.push(group());
      else {
        const kind = /^([$^]|\\[bB])$/.test(token) ? 'edge' : /^\\[k1-9]/.test(token) ? 'reference' : 'character';
        terms.push({ kind, source: token });
      }
    }
    return { kind: 'either', branches };
  };
  return group();
}

/** In how many ways a term can match, and how many moves it takes to try them all. */
type Cost = [ways: number, moves: number];

function costOf(term: Term, length: number): Cost {
  if (term.kind === 'either') {
    const total: Cost = [0, 1];
    for (const branch of term.branches) {
      let ways = 1;
      for (const part of branch) {
        const cost = costOf(part, length);
        total[1] += ways * cost[1];
        ways *= cost[0];
      }
      total[0] += ways;
    }
    return total;
  }
  if (!('body' in term)) return [1, term.kind === 'reference' ? length + 1 : 1];
  const [ways, moves] = costOf(term.body, length);
  if (term.kind === 'look') return [1, moves];
  const rounds = Math.min(term.max, term.min + length);
  if (ways === 1) return [rounds - term.min + 1, (rounds + 1) * moves];
  return [ways ** (rounds + 1), ways ** (rounds + 1) * moves];
}

/** The most moves that a backtracking engine can make in searching a text of this length. */
export function worstCase(term: Term, length: number): number {
  const isAnchored =
    term.kind === 'either' && term.branches.every(([first]) => first?.kind === 'edge' && first.source === '^');
  return costOf(term, length)[1] * (isAnchored ? 1 : length + 1) + length;
}
