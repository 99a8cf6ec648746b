import { proposedValue, type CallState, type CardState } from '../../conversation/state/card-state.js';
import { isObject } from '../../model/json/json.js';
import { amountsChunk, structuresChunk } from '../form/chunks.js';
import type { Chunk } from '../shared/render-context.js';
import { isFormatted } from './call-formats.js';
import { formChunk, mayHavePattern, patternsChunk, textTest } from './chunks.js';

const mayDescribeStructure = textTest(/"(array|object|items|properties|\$ref|date|date-time)"/i);

/** Whether a call's form is likely to have a list, a group, a date or a way to add an argument. */
function expectsStructure(row: CallState): boolean {
  const { type: _type, properties, ...others } = row.call.schema ?? {};
  if (!isObject(properties) || others.additionalProperties || others.patternProperties) return true;
  const isDescribed = Object.keys(proposedValue(row)).every((name) => properties[name]);
  return !isDescribed || mayDescribeStructure(properties) || mayDescribeStructure(others);
}

/** What a call's form is made of, so that all of it can be requested together. */
export function formChunksFor(confirmation: CardState, row: CallState): Chunk<object>[] {
  return [
    formChunk,
    expectsStructure(row) && structuresChunk,
    isFormatted(confirmation, row) && amountsChunk,
    mayHavePattern(row.call.schema) && patternsChunk,
  ].filter((part) => !!part);
}
