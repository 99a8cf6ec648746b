// The ways on from a receipt whose calls have no result.
import { html, nothing } from 'lit';
import { canResend, type Intent } from '../../conversation/state/card-reducer.js';
import type { CardView } from './card-view.js';
import { strings } from './offers.strings.js';

/** A button on a receipt. */
interface Offer {
  intent: Intent;
  label: string;
  /** Where it could run a call twice, it takes this warning and a second click. */
  risk?: { warning: string; label: string };
}

/** The way on that a decided card offers, if any. */
export function offerOf({ confirmation, live, chat, translate, view }: CardView): Offer | undefined {
  const { rows, capabilities } = confirmation;
  if (chat?.onRecord && rows.some(({ status, askedAgain }) => status === 'unknown' && !askedAgain)) {
    return { intent: { type: 'check' }, label: view.translate(strings, 'checkAgain') };
  }
  if (live && canResend(confirmation)) {
    const risk = capabilities.safeResend
      ? undefined
      : { warning: translate('mayHaveRun'), label: view.translate(strings, 'sendAnyway') };
    return { intent: { type: 'resend' }, label: view.translate(strings, 'sendAgain'), risk };
  }
  if (!live || !chat?.hasMessage || !rows.some(({ status }) => status === 'expired')) return undefined;
  const risk = { warning: view.translate(strings, 'askingRepeats'), label: view.translate(strings, 'askAgainAnyway') };
  return {
    intent: { type: 'ask-again' },
    label: view.translate(strings, 'askAgain'),
    risk: chat.hasRunCalls ? risk : undefined,
  };
}

export function renderOffer(card: CardView, { intent, label, risk }: Offer): unknown {
  const { guard, confirmation } = card;
  const part = `${intent.type}:${confirmation.attempts}`;
  const warned = risk && card.isShown(part);
  const onClick = (): void => (!risk || warned ? card.act(intent) : card.toggle(part));
  return html`${warned ? html`<p class="notice warn small" role="alert">${risk.warning}</p>` : nothing}
    <div class="buttons">
      <button
        class="button ${warned ? 'primary danger' : ''}"
        ?disabled=${card.busy}
        @keydown=${guard.ignoreHeldKey}
        @keyup=${guard.ignoreHeldKey}
        @click=${onClick}
      >
        ${warned ? risk.label : label}
      </button>
    </div>`;
}
