import { currentValues, type CardState, type CallState } from '../../conversation/state/card-state.js';
import type { Formats, NamedFormats } from '../../model/card/argument-formats.js';
import { isNumeric, type Json } from '../../model/json/json.js';
import type * as blocks from '../blocks/index.js';
import { choicesChunk } from '../choices/chunk.js';
import { formatsChunk } from '../formats/chunk.js';
import type { RenderContext } from '../shared/render-context.js';
import { blocksChunk, mayHaveFormat, mayHaveScale } from './chunks.js';

/** Whether anything may say how a call's arguments are written. */
export const isFormatted = ({ request }: CardState, { call }: CallState): boolean =>
  !!(call.formats ?? call.choices) || mayHaveFormat(call.ui) || mayHaveFormat(request.ui);

/** Writes no number. Before its format has loaded, an amount in cents would read as a hundred times as much. */
export const NUMBERS_WITHHELD: Formats = {
  entries: [],
  labels: [],
  of: () => undefined,
  label: () => undefined,
  oldLabels: () => [],
  write: (_, value) => (isNumeric(value) || (typeof value === 'string' && Number(value)) ? '…' : undefined),
  withoutCurrencies: (text) => text,
};

/** Whether one of a call's numbers may be in minor units. */
export const isScaled = ({ request }: CardState, { call }: CallState): boolean =>
  Object.values(call.formats ?? {}).some(({ scale }) => scale) || mayHaveScale(call.ui) || mayHaveScale(request.ui);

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
