// The part of a receipt that says whom a call waits for, and later who decided it.
import { html, nothing } from 'lit';
import * as z from 'zod/mini';
import type { CallState } from '../../conversation/state/card-state.js';
import type { ApprovalReport } from '../../model/request/decision.js';
import { isAwaiting } from '../../model/request/status.js';
import { sentence } from '../shared/bound-text.js';
import { foldedText } from '../shared/fold.js';
import { strings } from './approval.strings.js';
import type { CardView } from './card-view.js';

const approvalSchema = z.object({
  by: z.array(z.string()),
  expiresAt: z.optional(z.string()),
  decision: z.optional(z.object({ approved: z.boolean(), name: z.string(), reason: z.optional(z.string()) })),
  withdrawn: z.optional(z.boolean()),
});

function renderWithdraw(card: CardView, { call, withdrawing }: CallState): unknown {
  const { view, guard, confirmation } = card;
  // It may appear where Confirm has just been.
  const onClick = ({ detail }: MouseEvent): unknown => detail > 1 || card.act({ type: 'withdraw', key: call.key });
  const { error } = confirmation;
  const index = confirmation.rows.findIndex((row) => row.call === call);
  return html`<button
    class="link quiet"
    data-testid="withdraw-${call.key}"
    aria-describedby="title-${index}"
    @keydown=${guard.ignoreHeldKey}
    @keyup=${guard.ignoreHeldKey}
    @click=${onClick}
  >
    ${view.translate(strings, withdrawing && !error ? 'withdrawing' : 'withdraw')}
  </button>`;
}

function renderWait(card: CardView, row: CallState, { by, expiresAt = '' }: ApprovalReport): unknown {
  const { view, chat, confirmation } = card;
  const roles = new Intl.ListFormat(view.locale, { type: 'disjunction' }).format(by);
  const until = Date.parse(expiresAt);
  const time = until && new Date(until).toLocaleString(view.locale, { dateStyle: 'medium', timeStyle: 'short' });
  const fault = row.withdrawing && confirmation.error;
  return html`<div class="notice warn small">
      <div>${sentence(view.translate(strings, roles ? 'awaitingRoles' : 'awaitingAnyone'), { roles })}</div>
      <div class="line">
        <span>${time ? view.translate(strings, 'awaitingUntil', { time }) : nothing}</span>
        ${chat?.onRecord ? renderWithdraw(card, row) : nothing}
      </div>
    </div>
    ${
      fault
        ? html`<p class="notice bad small" role="alert" data-testid="error">
            ${view.translate(strings, 'withdrawFailed')} ${view.renderText(fault)}
          </p>`
        : nothing
    }`;
}

function endOfWait({ view }: CardView, { status }: CallState, { decision, withdrawn }: ApprovalReport): unknown {
  if (withdrawn) return view.translate(strings, 'approvalWithdrawn');
  if (!decision) return status === 'expired' && view.translate(strings, 'approvalExpired');
  const { approved, name, reason = '' } = decision;
  const code = approved ? 'approvedBy' : reason ? 'declinedByBecause' : 'declinedBy';
  return sentence(view.translate(strings, code), { name, reason }, { draw: (text) => foldedText(text, view) });
}

export function renderApproval(card: CardView, row: CallState): unknown {
  const approval = z.safeParse(approvalSchema, row.approval).data ?? { by: [] };
  if (isAwaiting(row)) return renderWait(card, row, approval);
  const words = endOfWait(card, row, approval);
  return words ? html`<div class="small">${words}</div>` : nothing;
}
