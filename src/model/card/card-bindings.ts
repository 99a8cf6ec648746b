import type { NamedFormats } from './argument-formats.js';
import { splitBindings, valueText } from './bindings.js';
import type { CardField, ValueFormat } from './card.js';
import type { CheckedBlock } from './card-check.js';
import { hasFormat, SOLE_BINDING } from './format-schema.js';
import type { Bindings } from '../request/changes.js';
import { equal, isNumeric, own, type Json, type JsonObject } from '../json/json.js';

// Code, addresses and escapes in Markdown. Taking too much only makes a card count as less bound than it is.
const UNBOUND_MARKDOWN = /(`{1,9}|~~~)[^]*?(?:\1|(?![^]))|\]\([^)\n]{0,500}|(?:https?:|www\.)\S*|\\.|^(?: {4}|\t).*/gm;

/** A card's strings and numbers: those that may hold bindings, and those that are always shown as written. */
function contentsOf(root: CheckedBlock): { open: string[]; fixed: string[] } {
  const open: string[] = [];
  const fixed: string[] = [];
  const add = (...values: (Json | undefined)[]): void => {
    for (const value of values) {
      if (typeof value === 'string') open.push(value);
      else if (value !== undefined) fixed.push(valueText(value));
    }
  };
  const visit = (block: CheckedBlock): void => {
    switch (block.type) {
      case 'card':
        add(block.title);
        return block.children.forEach(visit);
      case 'text':
        return add(block.content.replace(UNBOUND_MARKDOWN, (found) => (fixed.push(found), ' ')));
      case 'fields':
        return block.fields.forEach(({ label, value, currency }) => add(label, value, currency));
      case 'table':
        block.columns.forEach(({ label, currency }) => add(label, currency));
        if (typeof block.rows === 'string') return add(block.rows);
        return block.rows.forEach((row) => Object.values(row).forEach((cell) => add(cell)));
      case 'alert':
        return add(block.title, block.message);
      case 'code':
        return void fixed.push(block.code);
      case 'diff':
        return void fixed.push(block.before, block.after);
      case 'image':
        fixed.push(block.src);
        return add(block.alt);
    }
  };
  visit(root);
  return { open, fixed };
}

export function bindingsOf(card: CheckedBlock, scope: JsonObject): Bindings {
  const { open, fixed } = contentsOf(card);
  const names = new Set<string>();
  for (const part of open.flatMap((text) => splitBindings(text, scope))) {
    if (typeof part === 'string') fixed.push(part);
    else names.add(part.name);
  }
  return { names, fixedText: fixed.join('\n') };
}

/** The arguments that stand whole and exact in a card's fields, and so need no second line below it. */
export function namesInFields(block: CheckedBlock, scope: JsonObject): string[] {
  if (block.type === 'card') return block.children.flatMap((child) => namesInFields(child, scope));
  return (block.type === 'fields' ? block.fields : []).flatMap(({ value, format, scale }) => {
    const name = typeof value === 'string' && format !== 'date' && !scale ? SOLE_BINDING.exec(value)?.[1] : undefined;
    const bound = name === undefined ? undefined : own(scope, name);
    const isPlainText = typeof bound === 'string' && !format && /^\S(.*\S)?$/.test(bound);
    return isNumeric(bound) || isPlainText ? name! : [];
  });
}

/** The formats that a card's fields give to the arguments that they bind. Fields that disagree give none. */
export function formatsInFields(card: CheckedBlock): NamedFormats {
  const fieldsOf = (block: CheckedBlock): CardField[] =>
    block.type === 'card' ? block.children.flatMap(fieldsOf) : block.type === 'fields' ? block.fields : [];
  const byName = new Map<string, ValueFormat | undefined>();
  for (const { value, format, currency, scale } of fieldsOf(card).filter(hasFormat)) {
    const name = typeof value === 'string' && SOLE_BINDING.exec(value)?.[1]!.trim();
    const given = { format, currency, scale };
    if (name) byName.set(name, !byName.has(name) || equal(byName.get(name), given) ? given : undefined);
  }
  return [...byName].filter((entry): entry is NamedFormats[number] => !!entry[1]);
}
