import { currentValues, type CardState, type CallState } from '../../conversation/state/card-state.js';
import type { Formats, NamedFormats } from '../../model/card/argument-formats.js';
import type { Json } from '../../model/json/json.js';
import type * as blocks from '../blocks/index.js';
import { choicesChunk } from '../choices/chunk.js';
import { formatsChunk } from '../formats/chunk.js';
import type { RenderContext } from '../shared/render-context.js';
import { blocksChunk, mayHaveFormat } from './chunks.js';

/** Whether anything may say how a call's arguments are written. */
export const isFormatted = ({ request }: CardState, { call }: CallState): boolean =>
  !!(call.formats ?? call.choices) || mayHaveFormat(call.ui) || mayHaveFormat(request.ui);

/** The code that draws a card, once its formats can be written too. */
export function blocksFor(view: RenderContext, ui: Json): typeof blocks | undefined {
  const module = view.use(blocksChunk);
  return mayHaveFormat(ui) && !view.use(formatsChunk) ? undefined : module;
}

/** How a call's arguments are written, once the code for that has loaded. */
export function formatsOf(view: RenderContext, confirmation: CardState, row: CallState): Formats | undefined {
  if (!isFormatted(confirmation, row)) return undefined;
  const { call } = row;
  const { config, payload } = currentValues(row);
  const labels = call.choices && view.use(choicesChunk)?.labelsOf(row);
  const inFields = (ui?: Json): NamedFormats | undefined =>
    mayHaveFormat(ui) ? view.use(blocksChunk)?.formatsOfCard(ui!) : [];
  const [ofCall, ofRequest] = [inFields(call.ui), inFields(confirmation.request.ui)];
  const module = view.use(formatsChunk);
  const scope = { ...config, ...payload };
  return ofCall && ofRequest && module?.formatsOfCall(call, { ofCall, ofRequest }, scope, view.locale, labels);
}
