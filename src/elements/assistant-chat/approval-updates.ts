// A wait for approval ends long after the assistant has said that nothing has run. A line below its words says so.
import { html } from 'lit';
import type { CallState, CardState } from '../../conversation/state/card-state.js';
import { isCard, isUserMessage, type Entry } from '../../conversation/state/conversation.js';
import { isAwaiting } from '../../model/request/status.js';
import { sentence } from '../shared/bound-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from '../tool-confirmation/approval.strings.js';
import { titleText } from '../tool-confirmation/call-text.js';
import type { CardView } from '../tool-confirmation/card-view.js';
import { renderStatus } from '../tool-confirmation/status.js';
import { strings as cardStrings } from '../tool-confirmation/strings.js';

function renderUpdate(confirmation: CardState, row: CallState, view: RenderContext): unknown {
  const translate: CardView['translate'] = (code, values) => view.translate(cardStrings, code, values);
  const title = titleText({ confirmation, view }, row);
  return html`<p class="update small" data-testid="approval-update">
    ${sentence(view.translate(strings, 'approvalUpdate'), { title })} ${renderStatus({ translate, view }, row)}
  </p>`;
}

/**
 * The lines, by the entry that they follow: the assistant's last before the person's first message since the wait ended.
 * None stands below a later card, of which it would seem to speak.
 */
export function approvalUpdates(entries: Entry[], view: RenderContext): Map<Entry, unknown[]> {
  const updates = new Map<Entry, unknown[]>();
  for (const card of entries.filter(isCard)) {
    for (const row of card.confirmation.rows.filter((each) => each.approval && !isAwaiting(each))) {
      const endedAt = Date.parse(row.approval!.at ?? '');
      const isLater = (entry: Entry): boolean => isCard(entry) || (isUserMessage(entry) && entry.sentAt! > endedAt);
      const next = entries.findIndex((entry) => entry.id > card.id && isLater(entry));
      const above = entries.slice(0, next < 0 ? undefined : next).findLast((entry) => !isUserMessage(entry))!;
      if (above !== card)
        updates.set(above, [...(updates.get(above) ?? []), renderUpdate(card.confirmation, row, view)]);
    }
  }
  return updates;
}
