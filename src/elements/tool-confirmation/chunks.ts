// The parts of a card that load on demand, and how to tell from a call which of them it needs.
import { isObject, stringify, type Json } from '../../model/json/json.js';
import type { Call } from '../../model/request/request.js';
import { choicesChunk } from '../choices/chunk.js';
import { formatsChunk } from '../formats/chunk.js';
import { chunk } from '../shared/chunk.js';
import type { Chunk } from '../shared/render-context.js';

export const blocksChunk = chunk(() => import('../blocks/index.js'));
export const formChunk = chunk(() => import('../form/index.js'));
export const validationChunk = chunk(() => import('../../validation/issues.js'));
export const patternsChunk = chunk(() => import('../../validation/patterns/check.js'));
export const grantsChunk = chunk(() => import('../grants/on-card.js'));

/** Makes a test of an object's JSON text, which needs none of the code that reads it. A false yes costs only a fetch. */
export function textTest(pattern: RegExp): (value: Json | undefined) => boolean {
  const known = new WeakMap<object, boolean>();
  return (value) =>
    isObject(value) && (known.get(value) ?? known.set(value, pattern.test(stringify(value))).get(value)!);
}

export const mayHavePattern = textTest(/"pattern(Properties)?":/);
/** In DAIN's wire form, a block's properties are JSON inside a text. */
export const mayHaveFormat = textTest(/"(format|currency|scale)":|"uiData":"/);
export const mayHaveScale = textTest(/"scale":|"uiData":"/);

/** What a card needs for a call, or for a catalog's entry, before it can be confirmed. */
export function chunksFor({ schema, ui, formats, choices }: Partial<Call>): Chunk<object>[] {
  return [
    schema && validationChunk,
    mayHavePattern(schema) && patternsChunk,
    ui && blocksChunk,
    (formats ?? choices ?? mayHaveFormat(ui)) && formatsChunk,
    choices && choicesChunk,
  ].filter((part) => !!part);
}
