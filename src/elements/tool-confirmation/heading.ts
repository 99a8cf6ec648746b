import { html, nothing } from 'lit';
import { isOpen, isUndecided } from '../../conversation/state/card-state.js';
import { foldedText } from '../shared/fold.js';
import { titleText } from './call-text.js';
import type { CardView } from './card-view.js';
import type { Writer } from './shown-values.js';

/** How many calls a receipt's heading names. */
const NAMED_CALLS = 3;

/** What a card is called, for its heading and for screen readers. */
export function headingOf(card: Writer & Pick<CardView, 'translate'>): string {
  const { confirmation, translate } = card;
  const { rows, request } = confirmation;
  if (request.problem) return translate('unreadableRequest');
  if (rows.length === 1 || (rows.length && !isOpen(confirmation)))
    return rows
      .slice(0, NAMED_CALLS)
      .map((row) => titleText(card, row))
      .join(', ');
  return rows.length ? translate('needsApproval', { n: rows.filter(isUndecided).length }) : translate('noCalls');
}

/** Why the request could not be read. */
export function renderProblem({ confirmation, view }: CardView): unknown {
  const { problem } = confirmation.request;
  return problem
    ? html`<div class="notice bad" role="alert" data-testid="error">
        ${view.renderText(problem, (text) => foldedText(text, view))}
      </div>`
    : nothing;
}
