import { html, nothing } from 'lit';
import { onFirstClick } from '../shared/first-click.js';
import type { CardView } from './card-view.js';

/** Sending a lost decision again. Where that could run a call twice, it takes a warning and a second click. */
export function renderResend(card: CardView): unknown {
  const { say, guard, confirmation } = card;
  const part = `resend:${confirmation.attempts}`;
  const safe = confirmation.capabilities.safeResend;
  const warned = card.isShown(part);
  const onClick = (): void => (safe || warned ? card.act({ type: 'resend' }) : card.toggle(part));
  return html`${warned ? html`<p class="notice warn small" role="alert">${say('mayHaveRun')}</p>` : nothing}
    <div class="buttons">
      <button
        class="button ${warned ? 'primary danger' : ''}"
        ?disabled=${card.busy}
        @keydown=${guard.ignoreHeldKey}
        @keyup=${guard.ignoreHeldKey}
        @click=${onFirstClick(onClick)}
      >
        ${say(safe ? 'checkAgain' : warned ? 'sendAnyway' : 'sendAgain')}
      </button>
    </div>`;
}
