import { stringify as toCsv } from 'csv-stringify/sync';
import { stringify } from '../../core.js';
import { FIELDS, type AuditEntry } from './entry.js';

export interface AuditFormat {
  /** What stands before the first entry, even if there is none. */
  head: string;
  write(entries: AuditEntry[]): string;
}

/** A spreadsheet keeps a whole number of up to 15 digits as it is. */
const SHORT_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
/** It would round this, drop its zeros, or read it as a date. */
const NUMBER_LIKE = /^(?=\D*\d)[\d\s.,:/%e+-]+$/i;
/** Some spreadsheets trim a cell before they look for a formula. The CSV writer looks only at the first character. */
const INDENTED_FORMULA = /^\s+[=+@-]/;
/** A terminal would obey them. */
const CONTROLS = /[^\P{Cc}\t\n\r]/gu;

const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function cellOf(value: unknown): string {
  if (value === undefined) return '';
  const text = (typeof value === 'string' ? value : stringify(value)).replace(CONTROLS, asEscape);
  return INDENTED_FORMULA.test(text) || (NUMBER_LIKE.test(text) && !SHORT_INTEGER.test(text)) ? `'${text}` : text;
}

const csvOf = (rows: string[][]): string =>
  toCsv(rows, { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[;\t\n\r]/ });

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

export const AUDIT_FORMATS: Record<'jsonl' | 'csv', AuditFormat> = {
  jsonl: { head: '', write: (entries) => entries.map((entry) => `${stringify(entry)}\n`).join('') },
  csv: {
    head: BYTE_ORDER_MARK + csvOf([[...FIELDS]]),
    write: (entries) => csvOf(entries.map((entry) => FIELDS.map((field) => cellOf(entry[field])))),
  },
};
