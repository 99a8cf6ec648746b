import type { Json } from '../json/json.js';

/** How a value is written, in the page's language. A value that does not fit the format is shown as it is. */
export interface ValueFormat {
  format?: 'currency' | 'number' | 'date';
  /** An ISO 4217 code such as `EUR`, or a binding. It implies the format `currency`. */
  currency?: string;
  /** The decimal places that the value leaves out: 2 for an amount in cents. */
  scale?: number;
}

/** A labelled value. */
export interface CardField extends ValueFormat {
  label: string;
  /** A value, text with bindings, or exactly one binding, whose value is then formatted. */
  value: Json;
}

/** A column of a table. */
export interface TableColumn extends ValueFormat {
  label: string;
  /** Where rows are objects, the key of this column's cell. By default it is the label. */
  key?: string;
}

/** Markdown. */
export interface TextBlock {
  type: 'text';
  content: string;
}

/** Labelled values. */
export interface FieldsBlock {
  type: 'fields';
  fields: CardField[];
}

/** A table. */
export interface TableBlock {
  type: 'table';
  /** A string is a column's label. */
  columns: readonly (string | TableColumn)[];
  /** Lists or objects, or a binding to an argument that holds them. */
  rows: readonly object[] | string;
}

/** A message that stands out. */
export interface AlertBlock {
  type: 'alert';
  /** By default `info`. */
  variant?: 'info' | 'success' | 'warning' | 'error';
  title?: string;
  message: string;
}

/** Text that is shown exactly. It takes no bindings. */
export interface CodeBlock {
  type: 'code';
  code: string;
  language?: string;
}

/** The lines that differ between two texts. It takes no bindings. */
export interface DiffBlock {
  type: 'diff';
  before: string;
  after: string;
}

/** A picture from the page's origin or from `image-origins`. */
export interface ImageBlock {
  type: 'image';
  src: string;
  alt?: string;
}

/** What a call or a request shows besides its arguments. `{name}` stands for an argument's current value. */
export interface Card {
  type: 'card';
  title?: string;
  /** Markdown. */
  content?: string;
  children?: CardInput[];
}

/** A card or one of its parts. */
export type CardBlock = Card | TextBlock | FieldsBlock | TableBlock | AlertBlock | CodeBlock | DiffBlock | ImageBlock;

/** A block in DAIN's wire form, with its properties as JSON text. */
export interface WireCard {
  type: string;
  uiData: string;
  children?: CardInput[];
}

/** What `ui` accepts. */
export type CardInput = CardBlock | WireCard;
