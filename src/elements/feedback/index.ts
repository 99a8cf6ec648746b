import { css, html } from 'lit';
import type { Rating } from '../../conversation/state/conversation.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

const THUMB = 'M8 11v9H4v-9zm0 0 3.5-7a2.3 2.3 0 0 1 2.3 2.6L13.4 10h4.9a2 2 0 0 1 2 2.4l-1.2 6a2 2 0 0 1-2 1.6H8';

export const styles = css`
  .entries .tools:has(.thumb) {
    display: flex;
    align-items: center;
    height: 28px;
    margin-inline-start: -5px;
    opacity: 1;
  }
  .thumb {
    width: 28px;
    height: 28px;
  }
  .thumb .icon {
    width: 17px;
  }
  .thumb.down .icon {
    rotate: 180deg;
  }
  .thumb[aria-pressed='true'],
  .thumb[aria-pressed='true']:hover {
    color: var(--_accent);
  }
  .thumb[aria-pressed='true'] .icon {
    fill: currentColor;
    fill-opacity: 0.35;
  }
  .thumb + .copy {
    margin-inline-start: 6px;
  }
  @media (hover: hover) {
    .assistant:not(:hover, :focus-within) .thumb + .copy {
      opacity: 0;
    }
  }
`;

/** Two thumbs. Pressing the pressed one takes the rating back. */
export function renderThumbs(
  current: Rating | undefined,
  rate: (rating: Rating | null) => void,
  view: RenderContext,
): unknown {
  return (['up', 'down'] as const).map((rating) => {
    const label = view.translate(strings, rating === 'up' ? 'feedbackUp' : 'feedbackDown');
    return html`<button
      class="round thumb ${rating}"
      part="feedback-button"
      data-testid="feedback-${rating}"
      aria-label=${label}
      aria-pressed=${rating === current}
      title=${label}
      @click=${() => rate(rating === current ? null : rating)}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${THUMB} /></svg>
    </button>`;
  });
}
