import { blockSchemas } from '../../model/card/card-schema.js';
import { asWord, valueFormat } from '../../model/card/format-schema.js';
import { isObject, own, type Json } from '../../model/json/json.js';
import { listIn } from '../schema.js';
import { misspeltKeys, mistake, quoted, suggest, type Mistake } from './mistake.js';

const ENTRY_KEYS = ['label', 'value', 'key', 'header', ...Object.keys(valueFormat)];

/** The misspelt types and properties of a card's blocks. The card itself shows what else is wrong with them. */
export function* cardMistakes(block: Json | undefined, field: string): Generator<Mistake> {
  if (!isObject(block) || block.uiData) return;
  const type = block.type ?? 'card';
  const schema = own<{ shape: object }>(blockSchemas, asWord(type) as string);
  if (!schema) {
    const meant = suggest(type, Object.keys(blockSchemas));
    if (meant) yield mistake(`${field}.type`, `is ${quoted(type)}, which is no type of block`, meant);
    return;
  }
  yield* misspeltKeys(block, ['type', 'text', 'content', 'fields', ...Object.keys(schema.shape)], field);
  for (const list of ['fields', 'columns']) {
    for (const [index, entry] of listIn(block[list]).entries()) {
      if (isObject(entry)) yield* misspeltKeys(entry, ENTRY_KEYS, `${field}.${list}[${index}]`);
    }
  }
  for (const [index, child] of listIn(block.children).entries()) {
    yield* cardMistakes(child, `${field}.children[${index}]`);
  }
}

/** The bindings, in a text or anywhere in a card, that nearly name an argument. */
export function* bindingMistakes(value: Json | undefined, field: string, names: string[]): Generator<Mistake> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* bindingMistakes(item, `${field}[${index}]`, names);
  } else if (isObject(value)) {
    // Code takes no bindings.
    for (const [key, item] of Object.entries(value))
      if (key !== 'code') yield* bindingMistakes(item, `${field}.${key}`, names);
  } else if (typeof value === 'string') {
    for (const [, name = ''] of value.matchAll(/(?<!\{)\{([\p{L}\d_-]+)\}/gu)) {
      const meant = !names.includes(name) && suggest(name, names);
      if (meant) yield mistake(field, `has {${name}}, which names no argument`, `{${meant}}`);
    }
  }
}
