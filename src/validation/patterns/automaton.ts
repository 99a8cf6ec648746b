import { spend } from '../budget.js';
import type { Term } from './syntax.js';

interface State {
  /** The character that it consumes. Without one, it leads straight on. */
  takes?: RegExp;
  /** Whether it may be passed at a position. */
  passes?: (at: number) => boolean;
  /** None where the pattern has matched. */
  next: State[];
  visit?: number;
}

/**
 * Searches a text by following every path through a pattern at once (Thompson's construction), which takes time in
 * proportion to the text where backtracking takes exponential time. It cannot follow a backreference.
 */
export class Automaton {
  /** How often two paths met. A backtracking engine would have followed each of them to its end. */
  meetings = 0;

  #visit = 0;
  readonly #characters: string[];
  readonly #flags: string;
  readonly #atoms = new Map<string, RegExp>();

  constructor(text: string, flags: string) {
    spend(text.length / 4);
    this.#characters = [...text];
    this.#flags = flags;
  }

  search(term: Term): boolean {
    return this.#run(this.#build(term, { next: [] }, false), 0, false, true);
  }

  #atom(source: string): RegExp {
    if (!this.#atoms.has(source)) {
      spend(200);
      this.#atoms.set(source, new RegExp(source, this.#flags));
    }
    return this.#atoms.get(source)!;
  }

  #isEdge(source: string, at: number): boolean {
    if (source.length === 1) return at === (source === '^' ? 0 : this.#characters.length);
    const [before, after] = [at - 1, at].map((index) => this.#atom('\\w').test(this.#characters[index] ?? ''));
    return (before !== after) === (source === '\\b');
  }

  #build(term: Term, then: State, backward: boolean): State {
    spend(4);
    const next = [then];
    switch (term.kind) {
      case 'character':
        return { takes: this.#atom(term.source), next };
      case 'edge':
        return { passes: (at) => this.#isEdge(term.source, at), next };
      case 'reference':
        throw new SyntaxError(term.source);
      case 'look': {
        const start = this.#build(term.body, { next: [] }, term.behind);
        return { passes: (at) => this.#run(start, at, term.behind) !== term.negated, next };
      }
      case 'either': {
        const chain = (rest: State, part: Term): State => this.#build(part, rest, backward);
        return {
          next: term.branches.map((parts) => (backward ? parts.reduce(chain, then) : parts.reduceRight(chain, then))),
        };
      }
      case 'repeat':
        return this.#repeat(term, then, backward);
    }
  }

  #repeat({ body, min, max }: Term & { kind: 'repeat' }, then: State, backward: boolean): State {
    // Rounds beyond the length of the text can only be empty ones, and need no states of their own.
    const most = this.#characters.length + 1;
    let rounds = Math.min(min, most);
    let start = then;
    if (max < most) {
      for (let round = min; round < max; round++) start = { next: [this.#build(body, start, backward), then] };
    } else {
      const again: State = { next: [then] };
      const first = this.#build(body, again, backward);
      again.next.push(first);
      start = rounds-- ? first : { next: [first, then] };
    }
    while (rounds-- > 0) start = this.#build(body, start, backward);
    return start;
  }

  #run(start: State, from: number, backward: boolean, anywhere = false): boolean {
    let waiting = [start];
    for (let at = from; waiting.length; at += backward ? -1 : 1) {
      const character = this.#characters[backward ? at - 1 : at];
      const visit = ++this.#visit;
      const moved = anywhere && character ? [start] : [];
      for (const state of waiting) {
        spend(1);
        if (state.visit === visit) this.meetings++;
        else if (!state.next.length) return true;
        else if (state.takes) {
          if (character && state.takes.test(character)) moved.push(state.next[0]!);
        } else if (state.passes?.(at) ?? true) for (const next of state.next) waiting.push(next);
        state.visit = visit;
      }
      waiting = moved;
    }
    return false;
  }
}
