// What a card says of "Don't ask again": the offer, and that a call ran under it.
import { css, html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Intent } from '../../conversation/state/card-reducer.js';
import type { CallState } from '../../conversation/state/card-state.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

export const styles = css`
  .remember {
    display: flex;
    align-items: center;
    gap: 8px;
    width: fit-content;
    min-height: 24px;
    cursor: pointer;
  }
  .remember:has(:disabled) {
    color: var(--_dim);
    cursor: default;
  }
  .remember input {
    flex: none;
    width: 16px;
    height: 16px;
    margin: 0;
    cursor: inherit;
  }
  .remember + p {
    padding-inline-start: 24px;
  }
  .row > .granted {
    margin-top: -10px;
    padding-inline-start: 16.5px;
  }
  @media (pointer: coarse) {
    .remember {
      min-height: 44px;
    }
  }
`;

/** The checkbox. What it allows is said once it is ticked. */
export function renderOffer(
  view: RenderContext,
  row: CallState,
  index: number,
  act: (intent: Intent) => void,
): unknown {
  const { key } = row.call;
  const isTicked = !!row.remember && row.selected;
  return html`<div class="small">
    <label class="remember">
      <input
        type="checkbox"
        data-testid="remember-${key}"
        aria-describedby="title-${index} remember-${index}"
        .checked=${live(isTicked)}
        ?disabled=${!row.selected}
        @change=${(event: Event) => act({ type: 'remember', key, remember: (event.target as HTMLInputElement).checked })}
      />
      ${view.translate(strings, 'grantOffer')}
    </label>
    <p class="dim" id="remember-${index}" ?hidden=${!isTicked}>${view.translate(strings, 'grantScope')}</p>
  </div>`;
}

/** Why a call that would have had a card had none. */
export function renderUse(view: RenderContext): unknown {
  return html`<p class="granted dim small">${view.translate(strings, 'grantUsed')}</p>`;
}
