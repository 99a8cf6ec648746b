import { stringify, valueAt, type Json, type JsonObject } from '../json/json.js';

const BINDING = /\{\{|\{([^{}\n]{1,200})\}/g;

/** The value that a binding such as `amount` or `payee.name` stands for. A key may itself hold dots. */
export function boundValue(scope: Json | undefined, name: string): Json | undefined {
  const whole = valueAt(scope, [name]);
  if (whole !== undefined) return whole;
  for (let dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
    const inner = valueAt(scope, [name.slice(0, dot)]);
    const found = inner === undefined ? undefined : boundValue(inner, name.slice(dot + 1));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A value as it reads inside a sentence. */
export function valueText(value: Json): string {
  return typeof value === 'string' ? value : stringify(value);
}

/** Splits a text at its bindings. Braces that name no argument stay, and `{{` is one brace. */
export function splitBindings(text: string, scope: JsonObject): (string | { name: string; value: Json })[] {
  const parts: (string | { name: string; value: Json })[] = [];
  let from = 0;
  for (const { 0: whole, 1: name, index } of text.matchAll(BINDING)) {
    const value = name === undefined ? undefined : boundValue(scope, name.trim());
    if (name !== undefined && value === undefined) continue;
    parts.push(text.slice(from, index), name === undefined ? '{' : { name: name.trim(), value: value as Json });
    from = index + whole.length;
  }
  return [...parts, text.slice(from)];
}

/** Puts each argument's value in place of its `{name}`. */
export function bind(text: string, scope: JsonObject): string {
  return splitBindings(text, scope)
    .map((part) => (typeof part === 'string' ? part : valueText(part.value)))
    .join('');
}

/** A name without the positions of items, so `items.price` for `items.0.price`. */
export const withoutIndexes = (name: string): string => name.replace(/\.\d+(?=\.|$)/g, '');

/** What is given for a name. What is given for a list holds for each of its items. */
export function entryFor<Entry>(byName: ReadonlyMap<string, Entry>, name: string): Entry | undefined {
  return byName.get(name) ?? byName.get(withoutIndexes(name));
}
