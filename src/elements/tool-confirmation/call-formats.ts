import { currentValues, type Confirmation, type Row } from '../../conversation/state/card-state.js';
import type { Formats } from '../../model/card/argument-formats.js';
import type { View } from '../shared/render-context.js';
import { blocksChunk } from './chunks.js';

/** How a call's arguments are written. The code for that comes with the cards', and only where there can be a format. */
export function formatsOf(view: View, { request }: Confirmation, row: Row): Formats | undefined {
  const { call } = row;
  if (!call.formats && !call.ui && !request.ui) return undefined;
  const { config, payload } = currentValues(row);
  return view.use(blocksChunk)?.formatsOfCall(call, request.ui, { ...config, ...payload }, view.locale);
}
