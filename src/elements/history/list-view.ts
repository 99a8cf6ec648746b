import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ConversationSummary } from '../../model/transport.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings as sharedStrings } from '../shared/strings.js';
import type { HistoryList } from './history-list.js';
import { strings } from './strings.js';

const TITLE_LENGTH = 200;

const bin = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
  <path d="M5.5 7.5h13M10 7.5V5h4v2.5m3 0-.7 10.6a1 1 0 0 1-1 .9H8.7a1 1 0 0 1-1-.9L7 7.5" />
</svg>`;

/** All that the list's templates draw from, and what the person can do there. */
export interface ListView {
  view: RenderContext;
  list: HistoryList;
  openId: string;
  onKey(event: KeyboardEvent): void;
  onOpen(id: string): void;
  /** Asks before a deletion, or without an id stops asking. */
  onAsk(id?: string): void;
  onDelete(id: string): void;
  onMore(): void;
}

/** A time of today, a day of this year, or a whole date. */
function renderTime(time: number | undefined, locale: string): unknown {
  const [then, now] = [new Date(time ?? NaN), new Date()];
  if (!then.getTime()) return nothing;
  const year = then.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  const isToday = then.toDateString() === now.toDateString();
  const text = then.toLocaleString(locale, isToday ? { timeStyle: 'short' } : { day: 'numeric', month: 'short', year });
  return html`<time datetime=${then.toISOString()}>${text}</time>`;
}

function renderFault({ list: { fault }, view, onMore }: ListView, id?: string): unknown {
  if (!fault || fault.id !== id) return nothing;
  return html`<p class="notice bad" role="alert" data-testid="error">
    ${view.renderText(fault.note)}
    ${id === undefined ? html`<button class="link" @click=${onMore}>${view.translate(sharedStrings, 'tryAgain')}</button>` : nothing}
  </p>`;
}

function renderQuestion({ view, onAsk, onDelete }: ListView, { id, waiting }: ConversationSummary): unknown {
  return html`<div class="question" role="group" aria-labelledby="history-question">
    <p id="history-question">
      ${view.translate(strings, 'historyDeleteQuestion')}
      ${waiting ? view.translate(strings, 'historyDeleteWaiting') : nothing}
    </p>
    <button class="button keep" data-testid="history-keep" @click=${() => onAsk()}>
      ${view.translate(strings, 'historyKeep')}
    </button>
    <button class="button primary danger" data-testid="history-confirm-delete" @click=${() => onDelete(id)}>
      ${view.translate(strings, 'historyDelete')}
    </button>
  </div>`;
}

function renderConversation(context: ListView, conversation: ConversationSummary): unknown {
  const { view, list, openId, onOpen, onAsk } = context;
  const { id, updatedAt, waiting } = conversation;
  const title =
    conversation.title?.trim().slice(0, TITLE_LENGTH).replace(/\s+/g, ' ') ||
    view.translate(strings, 'historyUntitled');
  const deleteLabel = view.translate(strings, 'historyDeleteLabel', { title });
  const isAsked = list.askedId === id;
  return html`<li part="conversation" aria-busy=${list.busyId === id}>
    <button
      class="pick"
      data-testid="conversation-${id}"
      data-waiting=${waiting || nothing}
      aria-current=${id === openId}
      @click=${() => onOpen(id)}
    >
      <bdi class="name">${title}</bdi>
      <span class="facts dim small">
        ${renderTime(updatedAt, view.locale)}
        ${id === openId ? html`<span class="here">${view.translate(strings, 'historyOpen')}</span>` : nothing}
        ${waiting ? html`<span class="tag warn">${view.translate(strings, 'historyWaiting')}</span>` : nothing}
      </span>
    </button>
    ${list.canDelete ? html`<button class="round" data-testid="history-delete-${id}" aria-label=${deleteLabel} title=${view.translate(strings, 'historyDelete')} aria-expanded=${isAsked} @click=${() => onAsk(isAsked ? undefined : id)}>${bin}</button>` : nothing}
    ${isAsked ? renderQuestion(context, conversation) : nothing} ${renderFault(context, id)}
  </li>`;
}

function statusOf({ view, list }: ListView): unknown {
  if (list.isLoading) return view.translate(strings, 'historyLoading');
  if (!list.conversations.length && !list.next && !list.fault) return view.translate(strings, 'historyEmpty');
  return list.hasDeleted ? html`<span class="offscreen">${view.translate(strings, 'historyDeleted')}</span>` : nothing;
}

/** The person's conversations, which take the place of the transcript. */
export function renderList(context: ListView): unknown {
  const { view, list, onKey, onMore } = context;
  const { conversations } = list;
  const offersMore = list.next !== undefined && !list.isLoading && !(list.fault && list.fault.id === undefined);
  return html`<section
    class="history"
    id="history"
    part="history"
    aria-labelledby="history-heading"
    tabindex="-1"
    @keydown=${onKey}
  >
    <h3 id="history-heading" class="dim small">${view.translate(strings, 'historyHeading')}</h3>
    ${
      conversations.length
        ? html`<ul role="list">
            ${repeat(
              conversations,
              ({ id }) => id,
              (each) => renderConversation(context, each),
            )}
          </ul>`
        : nothing
    }
    <p class="state dim" role="status">${statusOf(context)}</p>
    ${renderFault(context)}
    ${offersMore ? html`<button class="link more" data-testid="history-more" @click=${onMore}>${view.translate(strings, 'historyMore')}</button>` : nothing}
  </section>`;
}
