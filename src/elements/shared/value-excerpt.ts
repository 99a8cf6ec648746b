import { clipped } from '../../model/clipped.js';
import { isNumeric, type Json, type JsonObject, type Path } from '../../model/json/json.js';
import { numberText } from '../../model/card/number-text.js';
import { labelled } from './bound-text.js';
import { markedText } from './marked-text.js';
import { untranslated } from './translation.js';
import type { RenderContext } from './render-context.js';
import { choiceLabel, formatted, inside, labelOf, wordFor, type Described } from './value-list.js';

/** What to call a value inside the arguments, such as "Payee › Name". Items count from one. */
export function placeOf([step, ...rest]: Path, schema?: JsonObject): string {
  if (step === undefined) return '';
  const label = typeof step === 'number' ? String(step + 1) : labelOf(step, schema);
  return rest.length ? `${label} › ${placeOf(rest, inside({ schema }, step).schema)}` : label;
}

/** The pieces of a value on one line. Those that we wrote ourselves need no marks on invisible characters. */
function piecesOf(value: Json, view: RenderContext, about: Described): { text: string; isOurs?: boolean }[] {
  const ours = wordFor(value, view) ?? formatted(value, about);
  if (ours) return [{ text: ours, isOurs: true }];
  if (isNumeric(value)) return [{ text: numberText(value, view.locale) }];
  if (typeof value === 'string') return [{ text: value }];
  const isList = Array.isArray(value);
  return Object.entries(value as JsonObject).flatMap(([name, item], index) => [
    { text: (index ? (isList ? '; ' : ', ') : '') + (isList ? '' : `${labelOf(name, about.schema)}: `) },
    ...piecesOf(item, view, inside(about, isList ? index : name)),
  ]);
}

/** A value on one line, in the words of `renderValue`, cut after about `length` characters. */
export function renderExcerpt(value: Json, view: RenderContext, about: Described, length: number): unknown {
  const pieces = piecesOf(value, view, about);
  const parts: unknown[] = [];
  let room = length;
  for (const { text, isOurs } of pieces) {
    if (room < 0) break;
    const isCut = text.length > room;
    if (isOurs) parts.push(isCut && parts.length ? '…' : text);
    else parts.push(markedText(isCut ? clipped(text, room) : text));
    room -= text.length;
  }
  return labelled(untranslated(pieces.map(({ text }) => text).join(''), parts), choiceLabel(value, about));
}
