import { currentValues, isOpen, type CallState } from '../../conversation/state/card-state.js';
import type { Formats } from '../../model/card/argument-formats.js';
import type { JsonObject } from '../../model/json/json.js';
import { maskSecrets } from '../../model/request/secrets.js';
import { formatsOf, isScaled, NUMBERS_WITHHELD } from './call-formats.js';
import type { CardView } from './card-view.js';

/** What it takes to write a call's values. Without `forms`, text that a form cannot read is not looked for. */
export type Writer = Pick<CardView, 'confirmation' | 'view' | 'forms'>;

/** The values that bindings can name, and how they are written. */
export interface Shown {
  scope: JsonObject;
  formats?: Formats;
}

/** A call's values as they are now, and as they were proposed if that differs. */
export interface Versions extends Shown {
  proposed?: Shown;
}

/** A row with its typed text in mind: a value that cannot be read is a question mark, not the last that could be. */
export function asTyped({ confirmation, forms }: Writer, row: CallState): CallState {
  const unread = isOpen(confirmation) && row.status === 'pending' ? forms?.unreadOf(row) : undefined;
  return unread ? { ...row, edits: unread.value } : row;
}

/** A row's arguments and payload with every secret masked. */
export function maskedValues(row: CallState): ReturnType<typeof currentValues> {
  const entries = Object.entries(currentValues(row));
  return Object.fromEntries(entries.map(([part, values]) => [part, values && maskSecrets(values, row.call.schema)]));
}

function shownOf({ view, confirmation }: Writer, row: CallState): Shown {
  const { config, payload } = maskedValues(row);
  const formats = formatsOf(view, confirmation, row) ?? (isScaled(confirmation, row) ? NUMBERS_WITHHELD : undefined);
  return { scope: { ...config, ...payload }, formats };
}

/** What a call's title, cards and labels are filled in with. */
export function versionsOf(writer: Writer, row: CallState): Versions {
  const typed = asTyped(writer, row);
  return { ...shownOf(writer, typed), proposed: typed.edits && shownOf(writer, { ...row, edits: undefined }) };
}
