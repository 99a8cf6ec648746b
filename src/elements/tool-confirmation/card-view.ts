import { html, nothing } from 'lit';
import type { Intent } from '../../conversation/state/card-reducer.js';
import type { CallState } from '../../conversation/state/card-state.js';
import type { Values } from '../../model/localized-text.js';
import type { CardLink } from '../context.js';
import { foldedProse } from '../shared/fold.js';
import type { RenderContext } from '../shared/render-context.js';
import type { CallNames } from './call-names.js';
import type { ConfirmGuard } from './confirm-guard.js';
import type { Countdown } from './countdown.js';
import type { CardForms } from './card-forms.js';
import type { DrawnRows } from './drawn-rows.js';
import type { strings } from './strings.js';

/** All that a card's templates draw from. */
export interface CardView extends Pick<CardLink, 'confirmation' | 'busy' | 'live' | 'chat'> {
  view: RenderContext;
  /** Absent until a call needs them, and their code has loaded. */
  forms?: CardForms;
  guard: ConfirmGuard;
  drawn: DrawnRows;
  countdown: Countdown;
  names: CallNames;
  translate(code: keyof typeof strings, values?: Values): string;
  act: (intent: Intent) => void;
  confirm(): void;
  /** Starts to fetch all that a call's form is made of. */
  fetchForm(row: CallState): void;
  toggleForm(row: CallState, button: Element): void;
  /** Whether a part that the person can open, such as a call's details, is open. */
  isShown(part: string): boolean;
  toggle(part: string): void;
}

/** The assistant's own words, set apart from what the card states. */
export function renderMessage({ confirmation, view, translate }: CardView): unknown {
  const { message, notes } = confirmation.request;
  return message
    ? html`<blockquote class="quote">
        <b>${translate('assistantSays')}</b> ${foldedProse(view.translateIn(message, notes), view)}
      </blockquote>`
    : nothing;
}
