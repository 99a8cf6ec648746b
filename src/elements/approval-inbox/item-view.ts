import { html, nothing } from 'lit';
import type { Intent } from '../../conversation/state/card-reducer.js';
import { displayName, type Resolution } from '../../model/inbox.js';
import type { CardLink } from '../context.js';
import { sentence } from '../shared/bound-text.js';
import { foldedText } from '../shared/fold.js';
import type { InheritedSettings } from '../shared/localization.js';
import { markedProse } from '../shared/marked-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { timeText } from '../shared/time-text.js';
import { strings as receiptStrings } from '../tool-confirmation/receipt.strings.js';
import { icon, type IconName } from './icons.js';
import { isWaitingItem, type InboxItem } from './item.js';
import { letGrow } from './stillness.js';
import { strings } from './strings.js';

type InboxCode = keyof typeof strings;

const CARD_PARTS =
  'card,header:card-header,call,risk,status,footer,confirm-button,cancel-button,details-button,details';

/** A card speaks to the person who asked. These are its words for an approver. */
const APPROVER_WORDS: Record<string, InboxCode> = {
  confirm: 'inboxApprove',
  youChanged: 'inboxChanged',
  youSet: 'inboxSet',
  youRemoved: 'inboxRemoved',
  originalProposal: 'inboxOriginal',
  beforeChanges: 'inboxBeforeChanges',
  outcomeUnknown: 'inboxUnknown',
};

const RESOLUTION_LOOKS: Record<Resolution['type'], [words: InboxCode, drawing: IconName]> = {
  approved: ['inboxApprovedBy', 'tick'],
  declined: ['inboxDeclinedBy', 'cross'],
  withdrawn: ['inboxWithdrawn', 'back'],
  expired: ['inboxExpired', 'clock'],
};

/** All that a card in the inbox draws from. */
export interface ItemContext {
  view: RenderContext;
  /** From {@link cardSettings}. */
  settings: InheritedSettings;
  act(item: InboxItem, intent: Intent): void;
}

/** The inbox's settings, as its cards take them. */
export function cardSettings(settings: InheritedSettings, view: RenderContext): InheritedSettings {
  const words = Object.entries(APPROVER_WORDS).map(([code, own]) => [code, view.translate(strings, own)] as const);
  return { ...settings, strings: { ...settings.strings, ...Object.fromEntries(words) } };
}

const renderTime = (view: RenderContext, at: string): unknown =>
  html`<time datetime=${at}>${timeText(Date.parse(at), view.locale)}</time>`;

/** People choose their own names, so the id stands beside it. */
function renderByline({ view }: ItemContext, item: InboxItem): unknown {
  const { askedBy, askedAt } = item.call;
  const isSending = item.delivery === 'sending' && isWaitingItem(item);
  const name = displayName(askedBy);
  const draw = (text: string): unknown => html`<b>${markedProse(text)}</b>`;
  return html`<div class="byline" part="byline">
    <span class="initial" aria-hidden="true" data-initial=${[...name.toLocaleUpperCase(view.locale)][0] ?? ''}></span>
    <p class="asker" data-testid="asked-by">
      ${sentence(view.translate(strings, 'inboxAskedBy'), { name }, { draw })}
      ${name === askedBy.id ? nothing : sentence('({id})', { id: askedBy.id })}
    </p>
    ${renderTime(view, askedAt)}
    <span class="sending" role="status"
      >${isSending ? html`<bdi>${view.translate(strings, 'inboxSending')}</bdi>` : nothing}</span
    >
  </div>`;
}

function renderReason(view: RenderContext, code: InboxCode, reason = ''): unknown {
  const draw = (text: string): unknown => foldedText(text, view);
  return reason
    ? html`<div class="dim">${sentence(view.translate(strings, code), { reason }, { draw })}</div>`
    : nothing;
}

function renderResolution({ view }: ItemContext, { call: { resolution }, wasLate, reason }: InboxItem): unknown {
  if (!resolution) return nothing;
  const [words, drawing] = RESOLUTION_LOOKS[resolution.type];
  return html`<div class="resolution" part="resolution" data-testid="resolution" data-resolution=${resolution.type}>
    ${icon(drawing)}
    <div>
      <b>${sentence(view.translate(strings, words), { name: displayName(resolution.by) }, { draw: markedProse })}</b>
      ${renderReason(view, 'inboxReason', resolution.reason)}
      ${wasLate ? html`<p class="dim" role="status">${view.translate(strings, 'inboxTooLate')}</p>` : nothing}
      ${reason.trim() === resolution.reason ? nothing : renderReason(view, 'inboxUnsentReason', reason.trim())}
    </div>
    ${renderTime(view, resolution.at)}
  </div>`;
}

/** A withdrawn call has the status `declined`, which here would read as the approver's doing. */
function settingsFor({ settings, view }: ItemContext, { call }: InboxItem): InheritedSettings {
  if (call.resolution?.type !== 'withdrawn') return settings;
  const statusDeclined = view.translate(receiptStrings, 'statusWithdrawn');
  return { ...settings, strings: { ...settings.strings, statusDeclined } };
}

function renderCard(context: ItemContext, item: InboxItem): unknown {
  const link: CardLink = {
    ...settingsFor(context, item),
    id: item.call.id,
    confirmation: isWaitingItem(item) ? { ...item.card, reason: item.reason } : item.card,
    busy: item.delivery === 'sending',
    frame: { top: renderByline(context, item), bottom: renderResolution(context, item) },
    given: () => ({}),
    act: (intent) => context.act(item, intent),
  };
  return html`<approval-inbox-card
    exportparts="${CARD_PARTS},byline,resolution"
    .chatLink=${link}
  ></approval-inbox-card>`;
}

function renderGone({ view }: ItemContext, { reason }: InboxItem): unknown {
  return html`<div class="gone dim" role="status">
    <p>${view.translate(strings, 'inboxGone')}</p>
    ${renderReason(view, 'inboxUnsentReason', reason.trim())}
  </div>`;
}

/** A call's place in a list. */
export function renderItem(context: ItemContext, item: InboxItem): unknown {
  const isWaiting = isWaitingItem(item);
  return html`<li class=${isWaiting ? 'waiting' : ''} tabindex="-1" data-id=${item.call.id} @click=${letGrow}>
    ${item.isGone ? renderGone(context, item) : renderCard(context, item)}
  </li>`;
}
