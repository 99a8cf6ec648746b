import type * as z from 'zod/mini';
import type { Card, CardBlock, TableBlock, TableColumn, ValueFormat } from './card.js';
import { blockSchemas } from './card-schema.js';
import { check, jsonObject } from '../check.js';
import { asWord } from './format-schema.js';
import { own, type Json, type JsonObject } from '../json/json.js';
import { MAX_DEPTH } from '../request/limits.js';
import { parseJson } from '../json/parse-json.js';
import type { LocalizedText } from '../localized-text.js';
import { textOfError, UserFacingError } from '../user-facing-error.js';
import { localized } from '../strings.js';

/** A block after checking. One that cannot be shown says why, in its place. */
export type CheckedBlock =
  | Exclude<CardBlock, Card | TableBlock>
  | { type: 'card'; title?: string; children: CheckedBlock[] }
  | { type: 'table'; columns: TableColumn[]; rows: (Json[] | JsonObject)[] | string }
  | { type: 'unknown'; name: string }
  | { type: 'invalid'; problem: LocalizedText };

/**
 * Removes the indentation of a template literal, which Markdown would take for code. The first line sets the margin,
 * because an interpolated value may bring lines that have none.
 */
function dedent(markdown: string): string {
  const [first = '', ...others] = markdown.split(/\r\n?|\n/).filter((line) => line.trim());
  const indent = (line: string): string => /^[ \t]*/.exec(line)![0];
  // Text may also start right after the backtick. Under a list item or a fence, indentation is meant.
  const hangs = !indent(first) && !/^([-*+] |\d+[.)] |```|~~~)/.test(first);
  const margin = indent(hangs ? (others[0] ?? '') : first).length;
  return markdown.replace(new RegExp(`^[ \\t]{0,${margin}}`, 'gm'), '').trim();
}

/** A block's properties, from the plain form or from DAIN's wire form. */
function propertiesOf(source: unknown, field: string): JsonObject {
  const { uiData, ...block } = check(jsonObject, source, field);
  if (!uiData) return block;
  const name = `${field}.uiData`;
  const data = check(jsonObject, typeof uiData === 'string' ? parseJson(uiData, { field: name }) : uiData, name);
  return { ...data, ...block, children: block.children ?? data.children ?? null };
}

function requireCurrencies(formats: ValueFormat[], field: string): void {
  const index = formats.findIndex(({ format, currency }) => format === 'currency' && !currency);
  if (index >= 0) throw new UserFacingError(localized('fieldMissing', { field: `${field}[${index}].currency` }));
}

function readCard(data: JsonObject, field: string, depth: number): CheckedBlock {
  const { title, content, children = [] } = check(blockSchemas.card, data, field);
  const part = (source: unknown, name = field): CheckedBlock => checkCard(source, name, depth + 1);
  return {
    type: 'card',
    title,
    children: [
      ...(content ? [part({ type: 'text', content })] : []),
      ...(data.fields ? [part({ type: 'fields', fields: data.fields })] : []),
      ...children.map((child, index) => part(child, `${field}.children[${index}]`)),
    ],
  };
}

function read(source: unknown, field: string, depth: number): CheckedBlock {
  if (depth > MAX_DEPTH) throw new UserFacingError(localized('tooDeep', { field: 'ui', limit: MAX_DEPTH }));
  const data = propertiesOf(source, field);
  const written = data.type ?? (depth ? undefined : 'card');
  const type = check(blockSchemas.text.shape.content, asWord(written), `${field}.type`);
  if (type === 'card') return readCard(data, field, depth);
  if (type === 'imagecard') {
    const children = [{ type: 'image', src: data.imageUrl, alt: data.imageAlt }] as JsonObject[];
    return readCard({ title: data.title ?? null, content: data.description ?? null, children }, field, depth);
  }

  const schema = own<z.ZodMiniType<object>>(blockSchemas, type);
  if (!schema) return { type: 'unknown', name: written as string };
  // A block's text is often written under `text` or `content`, whatever its type.
  const prose = data.content ?? data.text;
  const block = {
    ...check(schema, { content: prose, message: prose, code: prose, ...data }, field),
    type,
  } as CheckedBlock;
  if (block.type === 'text') block.content = dedent(block.content);
  if (block.type === 'fields') requireCurrencies(block.fields, `${field}.fields`);
  if (block.type === 'table') requireCurrencies(block.columns, `${field}.columns`);
  return block;
}

/** Checks a card, or any one block. It never throws. */
export function checkCard(source: unknown, field = 'ui', depth = 0): CheckedBlock {
  try {
    return read(source, field, depth);
  } catch (error) {
    return { type: 'invalid', problem: textOfError(error) };
  }
}
