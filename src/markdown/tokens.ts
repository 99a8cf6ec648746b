/** Where a link or an image leads. */
export interface Target {
  href: string;
  title?: string;
}

/** What a line such as `[1]: https://example.com` defines. */
export interface Definition extends Target {
  written?: string;
}

/** A piece of a paragraph, a heading or a cell. A string is plain text. */
export type Inline =
  | string
  | { type: 'em' | 'strong' | 'del' | 'code' | 'br'; children: Inline[] }
  /** A `note` refers to a footnote, by its label. */
  | { type: 'verbatim' | 'formula' | 'note'; children: [string] }
  | ({ type: 'link' | 'autolink' | 'image'; children: Inline[] } & Target);

/** A table's row, or a stretch of text that is short enough to be read and drawn again for every frame. */
export interface Slice {
  text: string;
}

/** A paragraph or a heading. One that held only link definitions, or a table's header, is left without slices. */
export interface Prose {
  type: 'prose';
  children: Slice[];
  /** A heading's level. */
  depth?: number;
  /** The state of a task's box. */
  checked?: boolean;
  /** The label of the footnote that this is. */
  note?: string;
}

/** Fenced or indented code. */
export interface Code {
  type: 'code';
  children: Slice[];
  /** How many columns each line loses. */
  indent: number;
  fence?: string;
  info?: string;
  /** Blank lines, which belong to indented code only if more of it follows. */
  gap: string;
}

/** Lines that are shown as they were written. */
export interface Passage {
  type: 'formula' | 'reasoning';
  children: Slice[];
  /** What closes it. */
  end: string;
}

/** A table, whose first row is its header. */
export interface Table {
  type: 'table';
  children: Slice[];
  aligns: ('center' | 'right' | undefined)[];
}

/** The whole text, a quotation or a list's item. */
export interface Container {
  type: 'container';
  children: Block[];
  /** The indentation that goes on with an item. */
  indent?: number;
  /** An item's number, as it is shown. */
  number?: number;
}

/** A list. Tight and loose ones are not told apart, so that a list does not jump when a later item makes it loose. */
export interface List {
  type: 'list';
  children: Container[];
  /** The bullet, or what follows the number. */
  marker: string;
  start?: number;
}

/** A block that holds text. */
export type Leaf = Prose | Code | Table | Passage;

/** Any block. */
export type Block = Leaf | Container | List | { type: 'rule' };

/** The text so far. A block or slice that was also in an earlier snapshot has not changed, nor has any before it. */
export interface LexedDocument {
  blocks: Block[];
  /** The link definitions, by their labels. A footnote is there too, under its label with the `^`. */
  targets: Map<string, Definition>;
  /** The level of the first heading. */
  topDepth?: number;
}
