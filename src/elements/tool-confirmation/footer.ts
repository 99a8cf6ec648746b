import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { isUndecided } from '../../conversation/state/card-state.js';
import { canConfirm } from '../../conversation/state/card-reducer.js';
import { translatable } from '../shared/translation.js';
import { renderLabel, renderTitle } from './call-text.js';
import type { CardView } from './card-view.js';
import { valuesUnderway } from './values-underway.js';

function labels(card: CardView): { confirm: unknown; cancel: unknown } {
  const { rows } = card.confirmation;
  const n = rows.filter(({ selected }) => selected).length;
  const total = rows.length;
  const say = (code: Parameters<CardView['translate']>[0]): unknown => translatable(card.translate(code, { n, total }));
  if (total > 1) return { confirm: say(n === total ? 'confirmAll' : 'confirmSome'), cancel: say('declineAll') };
  const [row] = rows;
  const own = (label?: string): unknown => row && renderLabel(card, row, label);
  return {
    confirm: own(row?.call.confirmLabel) ?? say('confirm'),
    cancel: own(row?.call.cancelLabel) ?? say('decline'),
  };
}

function isReasonShown(card: CardView): boolean {
  return card.isShown('reason') || !!card.confirmation.reason;
}

function renderReason(card: CardView): unknown {
  const onInput = (event: Event): void => {
    if (!card.isShown('reason')) card.toggle('reason');
    card.act({ type: 'reason', text: (event.target as HTMLInputElement).value });
  };
  return html`<label class="reason">
    <span class="dim small">${card.translate('reasonLabel')}</span>
    <input class="input" dir="auto" autocomplete="off" .value=${live(card.confirmation.reason)} @input=${onInput} />
  </label>`;
}

/** Why Confirm did not or does not work. Above the footer, a long card would keep it out of view. */
function renderObstacles({ confirmation, translate, view }: CardView, faults: unknown): unknown {
  const { rows, error } = confirmation;
  const stuck =
    rows.length > 1 && rows.some(({ call, selected, status }) => call.required && !selected && status !== 'succeeded');
  return html`${error ? html`<p class="notice bad" role="alert" data-testid="error">${view.renderText(error)}</p>` : nothing}
  ${stuck ? html`<p class="notice warn small">${translate('requiredIsBlocked')}</p>` : nothing} ${faults}`;
}

function renderNames(card: CardView): unknown {
  const { rows } = card.confirmation;
  return card.names.render({
    indexes: rows.flatMap((row, index) => (row.selected && isUndecided(row) ? [index] : [])),
    title: (index) => renderTitle(card, rows[index]!),
    more: (n) => card.translate('moreCalls', { n }),
  });
}

/** The two buttons, with the reason for declining and whatever stands in the way. */
export function renderFooter(card: CardView, faults: unknown): unknown {
  const { confirmation, guard, translate } = card;
  const { rows, capabilities } = confirmation;
  const { confirm, cancel } = labels(card);
  const dangerous = rows.some(({ selected, call }) => selected && call.risk === 'high');
  const isChecking = card.forms?.isChecking || valuesUnderway.count > 0;
  const askReason = html`<button class="link quiet small" @click=${() => card.toggle('reason')}>
    ${translate('addReason')}
  </button>`;
  return html`<div class="foot" part="footer">
    ${renderObstacles(card, faults)} ${renderNames(card)}
    ${capabilities.reasons && rows.length ? (isReasonShown(card) ? renderReason(card) : askReason) : nothing}
    <div class="buttons">
      <button
        class="button"
        part="cancel-button"
        data-testid="cancel-tools"
        @keydown=${guard.ignoreHeldKey}
        @keyup=${guard.ignoreHeldKey}
        @click=${() => card.act({ type: 'cancel', cause: 'declined' })}
      >
        ${cancel}
      </button>
      <button
        class="button primary ${dangerous ? 'danger' : ''}"
        part="confirm-button"
        data-testid="confirm-tools"
        ?disabled=${!guard.armed || card.busy || isChecking || !canConfirm(confirmation, Date.now())}
        @keydown=${guard.ignoreHeldKey}
        @keyup=${guard.ignoreHeldKey}
        @click=${card.confirm}
      >
        ${confirm}
      </button>
    </div>
  </div>`;
}
