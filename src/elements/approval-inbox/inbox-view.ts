import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { displayName } from '../../model/inbox.js';
import { sentence } from '../shared/bound-text.js';
import { markedProse } from '../shared/marked-text.js';
import { strings as sharedStrings } from '../shared/strings.js';
import { timeText } from '../shared/time-text.js';
import { icon, type IconName } from './icons.js';
import type { InboxStore } from './inbox-store.js';
import { renderItem, type ItemContext } from './item-view.js';
import type { InboxItem } from './item.js';
import { strings } from './strings.js';

const SIGNED_OUT = ['httpUnauthorized', 'httpSignIn', 'tokenSignedOut', 'tokenOtherUser'];

/** All that the inbox draws from, and what the person can do there. */
export interface InboxContext extends ItemContext {
  store: InboxStore;
  onRefresh(): unknown;
  onMore(event: Event): unknown;
}

const isSignedOut = ({ fault }: InboxStore): boolean => SIGNED_OUT.includes(fault?.code ?? '');

/** What stands in the place of the cards when there are none to show. */
function renderBlank({ view, store, onRefresh }: InboxContext): unknown {
  const say = (code: keyof typeof strings): string => view.translate(strings, code);
  const button = (label: string): unknown => html`<button class="link" @click=${onRefresh}>${label}</button>`;
  const blank = (state: string, drawing: IconName, title: string, ...more: unknown[]): unknown =>
    html`<div class="blank" part="blank" role="status" data-testid="inbox-blank" data-state=${state}>
      <span class="emblem">${icon(drawing)}</span>
      <b>${title}</b>
      ${more.map((line) => html`<p class="dim">${line}</p>`)}
    </div>`;
  const retry = button(view.translate(sharedStrings, 'tryAgain'));
  if (isSignedOut(store)) return blank('signed-out', 'lock', say('inboxSignedOut'), say('inboxSignedOutHint'), retry);
  if (store.fault) {
    const cause = html`<span data-testid="error">${view.renderText(store.fault)}</span>`;
    return blank('unavailable', 'alert', say('inboxUnavailable'), cause, retry);
  }
  if (!store.latest) return blank('loading', 'tray', say('inboxLoading'));
  if (!store.latest.approver.roles.length) return blank('no-role', 'lock', say('inboxNoRole'), say('inboxNoRoleHint'));
  if (store.waiting.length) return blank('arrived', 'tray', say('inboxArrived'), button(say('inboxShowNew')));
  return blank('empty', 'tick', say('inboxEmpty'), say('inboxEmptyHint'));
}

function renderTag({ view, store }: InboxContext): unknown {
  const { latest, fault, waiting } = store;
  if (!latest || isSignedOut(store)) return nothing;
  if (fault)
    return html`<span class="tag warn" data-testid="inbox-stale">${view.translate(strings, 'inboxStale')}</span>`;
  const count = `${waiting.length.toLocaleString(view.locale)}${latest.next ? '+' : ''}`;
  return waiting.length
    ? html`<span class="tag count" data-testid="inbox-count">${view.translate(strings, 'inboxCount', { count })}</span>`
    : nothing;
}

/** It is one line high whatever it says, so that no card moves. */
function renderBar(context: InboxContext): unknown {
  const { view, store, onRefresh } = context;
  const refresh = view.translate(strings, 'inboxRefresh');
  return html`<div class="bar" part="header">
    <h2 id="heading"><slot name="heading">${view.translate(strings, 'inboxHeading')}</slot></h2>
    ${renderTag(context)}
    <span class="approver dim small"
      ><bdi>${isSignedOut(store) ? nothing : markedProse(displayName(store.latest?.approver))}</bdi></span
    >
    <button class="round" data-testid="inbox-refresh" aria-label=${refresh} title=${refresh} @click=${onRefresh}>
      ${icon('refresh')}
    </button>
  </div>`;
}

function renderList(context: InboxContext, name: string, items: InboxItem[]): unknown {
  const draw = (item: InboxItem): unknown => renderItem(context, item);
  return html`<ol class=${name} role="list" data-testid="inbox-${name}">
    ${repeat(items, ({ call }) => call.id, draw)}
  </ol>`;
}

function renderQueue(context: InboxContext): unknown {
  const { view, store, onMore } = context;
  const { fault, latest } = store;
  const time = timeText(latest!.readAt, view.locale);
  return html`${renderList(context, 'queue', store.queue)}
  ${
    fault
      ? html`<p class="notice warn small" role="alert" data-testid="error">
          ${sentence(view.translate(strings, 'inboxStaleSince'), { time })} ${view.renderText(fault)}
        </p>`
      : nothing
  }
  ${latest!.next ? html`<button class="button more" data-testid="inbox-more" @click=${onMore}>${view.translate(strings, 'inboxMore')}</button>` : nothing}`;
}

function renderRecent(context: InboxContext): unknown {
  return html`<div class="recent" part="recent">
    <h2 class="dim small">${context.view.translate(strings, 'inboxRecent')}</h2>
    ${renderList(context, 'decided', context.store.recent)}
  </div>`;
}

/** The calls that wait, and then the recent decisions. Someone who is signed out sees neither. */
export function renderInbox(context: InboxContext, faults: unknown): unknown {
  const { store } = context;
  const isShown = !isSignedOut(store);
  return html`<section class="panel" part="panel" aria-labelledby="heading" tabindex="-1">
    ${renderBar(context)}
    <div class="body">
      ${faults} ${isShown && store.queue.length ? renderQueue(context) : renderBlank(context)}
      ${isShown && store.recent.length ? renderRecent(context) : nothing}
    </div>
  </section>`;
}
