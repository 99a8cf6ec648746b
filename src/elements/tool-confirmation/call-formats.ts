import { currentValues, type CardState, type CallState } from '../../conversation/state/card-state.js';
import type { Formats } from '../../model/card/argument-formats.js';
import { choicesChunk } from '../choices/chunk.js';
import type { RenderContext } from '../shared/render-context.js';
import { blocksChunk } from './chunks.js';

/** How a call's arguments are written. The code for that comes with the cards', and only where there can be a format. */
export function formatsOf(view: RenderContext, { request }: CardState, row: CallState): Formats | undefined {
  const { call } = row;
  if (!call.formats && !call.choices && !call.ui && !request.ui) return undefined;
  const { config, payload } = currentValues(row);
  const labels = call.choices && view.use(choicesChunk)?.labelsOf(row);
  return view.use(blocksChunk)?.formatsOfCall(call, request.ui, { ...config, ...payload }, view.locale, labels);
}
