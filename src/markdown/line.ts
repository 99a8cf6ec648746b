/** The distance between tab stops, and the indentation that makes code. */
export const TAB = 4;

const columnAfter = (char: string | undefined, column: number): number =>
  column + (char === '\t' ? TAB - (column % TAB) : 1);

/** A line, from which the margins and markers of its containers are taken one by one. */
export class Line {
  /** What is left. */
  rest = '';
  /** The same without its indentation. */
  content = '';
  /** The width of that indentation. */
  indent = 0;
  #column = 0;

  constructor(text: string) {
    this.#leave(text);
  }

  /** Takes some columns. The rest of a tab that is taken in part becomes spaces. */
  skip(columns: number): void {
    let column = this.#column;
    let at = 0;
    this.#column += columns;
    while (column < this.#column) column = columnAfter(this.rest[at++], column);
    this.#leave(' '.repeat(column - this.#column) + this.rest.slice(at));
  }

  /** Takes up to so many columns of indentation. */
  outdent(columns: number): void {
    this.skip(Math.min(columns, this.indent));
  }

  /** Takes the mark of a quotation, if there is one. */
  takeQuoteMark(): boolean {
    if (this.indent >= TAB || this.content[0] !== '>') return false;
    this.skip(this.indent + 1);
    this.outdent(1);
    return true;
  }

  #leave(rest: string): void {
    let column = this.#column;
    let at = 0;
    while (rest[at] === ' ' || rest[at] === '\t') column = columnAfter(rest[at++], column);
    this.rest = rest;
    this.content = rest.slice(at);
    this.indent = column - this.#column;
  }
}
