import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import {
  isCard,
  type AnswerEntry,
  type CardEntry,
  type Entry,
  type Rating,
  type TextEntry,
} from '../../conversation/state/conversation.js';
import { answerText } from '../../markdown/answer-text.js';
import { webAddress } from '../../model/web-address.js';
import type { AnswerContext } from '../answer/answer.js';
import { answerChunk } from '../answer/chunk.js';
import type { CardLink } from '../context.js';
import { filesChunk } from '../files/chunk.js';
import { markdownChunk } from '../markdown/chunk.js';
import { chunk } from '../shared/chunk.js';
import { copyButton } from '../shared/copy-button.js';
import type { RenderContext } from '../shared/render-context.js';
import { cardParts } from '../tool-confirmation/card-parts.js';
import { strings as ownStrings } from './transcript.strings.js';
import { strings } from './strings.js';

// Its lines hold a call's title, which only the card's code can write once it is set up.
const updatesChunk = chunk(async () => {
  const [updates] = await Promise.all([import('./approval-updates.js'), cardParts.presenter.load()]);
  return updates;
});
const feedbackChunk = chunk(() => import('../feedback/index.js'));

const GROUP_SIZE = 50;

const CARD_PARTS =
  'card,header:card-header,call,risk,status,footer,confirm-button,cancel-button,details-button,details,' +
  'field,field-label,field-control,field-message,choices,choice';

/** All that the transcript's templates draw from. */
export interface TranscriptView {
  view: RenderContext;
  answers: AnswerContext;
  /** Gives nothing for a card that the host shows elsewhere. */
  linkOf(card: CardEntry): CardLink | undefined;
  /** The slots that the host fills for a card: the chat's name for each, and the card's. */
  slotsOf(card: CardEntry): [string, string][];
  /** Set when the last entry is the error of a message that can be sent again. */
  retry?: () => void;
  /** Set where answers have thumbs. */
  rate?: (entry: Entry, rating: Rating | null) => void;
}

function renderThumbs(entry: TextEntry | AnswerEntry, { view, rate }: TranscriptView): unknown {
  return rate && view.use(feedbackChunk)?.renderThumbs(entry.rating, (rating) => rate(entry, rating), view);
}

function renderMarkdown({ text, streamId }: TextEntry, view: RenderContext): unknown {
  const module = view.use(markdownChunk);
  const reasoningLabel = view.translate(strings, 'reasoning');
  return module
    ? module.markdown(text, { view, streaming: streamId !== undefined, reasoningLabel })
    : html`<p class="plain" dir="auto">${answerText(text)}</p>`;
}

function renderText(entry: TextEntry, transcript: TranscriptView): unknown {
  const { view } = transcript;
  if (entry.type === 'user') {
    return html`<div class="user" part="user-message" data-testid="message-user">
        <span class="offscreen">${view.translate(strings, 'youSaid')}</span>
        ${entry.files && view.use(filesChunk)?.renderAttached(entry.files, view)}
        ${entry.text ? html`<p class="plain" dir="auto">${entry.text}</p>` : nothing}
      </div>
      ${entry.context === undefined ? nothing : view.use(answerChunk)?.renderContext(entry.context, view)}`;
  }
  if (entry.type === 'reasoning') {
    return html`<details class="reasoning dim small">
      <summary>${view.translate(strings, 'reasoning')}</summary>
      <p class="plain" dir="auto">${entry.text}</p>
    </details>`;
  }
  return html`<div class="assistant" part="assistant-message" data-testid="message-assistant">
    <span class="offscreen">${view.translate(strings, 'assistantSaid')}</span>
    ${renderMarkdown(entry, view)}
    <div class="tools small">
      ${entry.streamId === undefined ? [renderThumbs(entry, transcript), copyButton(() => answerText(entry.text), view)] : nothing}
    </div>
  </div>`;
}

function renderSource({ url = '', title }: { url?: string; title?: string }, view: RenderContext): unknown {
  const link = webAddress(url);
  return html`<p class="source small">
    <span class="tag">${view.translate(strings, 'source')}</span>
    ${
      link
        ? html`<a href=${link.href} target="_blank" rel="noopener noreferrer"><bdi>${title || link.href}</bdi></a>
            <span class="dim">${link.host}</span>`
        : html`<bdi>${title || url}</bdi>`
    }
  </p>`;
}

function renderEntry(entry: Entry, isLast: boolean, transcript: TranscriptView): unknown {
  const { view, answers, linkOf, retry, rate } = transcript;
  switch (entry.type) {
    case 'card': {
      const link = linkOf(entry);
      if (!link) return nothing;
      return html`<tool-confirmation exportparts=${CARD_PARTS} .chatLink=${link}
        >${repeat(transcript.slotsOf(entry), String, ([name, inCard]) => html`<slot name=${name} slot=${inCard}></slot>`)}</tool-confirmation
      >`;
    }
    case 'error':
      return html`<div class="notice bad error" role="alert" data-testid="error">
          <span>${view.renderText(entry.note)}</span>
          ${isLast && retry ? html`<button class="link" @click=${retry}>${view.translate(strings, 'retry')}</button>` : nothing}
        </div>
        ${isLast && retry && entry.retry === 'may-run-twice' ? html`<p class="notice warn small" role="alert">${view.translate(ownStrings, 'retryMayRunTwice')}</p>` : nothing}`;
    case 'source':
      return renderSource(entry, view);
    case 'answer':
      return html`${view.use(answerChunk)?.renderAnswer(entry, view, answers)}
      ${rate && html`<div class="tools">${renderThumbs(entry, transcript)}</div>`}`;
    case 'file':
      return view.use(filesChunk)?.renderReceived(entry.file, view);
    default:
      return guard([entry, view, rate], () => renderText(entry, transcript));
  }
}

/** `repeat` leaves a comment behind for each item that it drops. In a group, those go when the group does. */
function groupsOf(entries: Entry[]): Map<number, Entry[]> {
  const groups = new Map<number, Entry[]>();
  for (const entry of entries) {
    const group = Math.floor(entry.id / GROUP_SIZE);
    groups.set(group, [...(groups.get(group) ?? []), entry]);
  }
  return groups;
}

/** The given entries. A finished message is drawn once and then left alone. */
export function renderTranscript(conversationId: string, entries: Entry[], transcript: TranscriptView): unknown {
  const { view } = transcript;
  const hasApprovals = entries.some((entry) => isCard(entry) && entry.confirmation.rows.some((row) => row.approval));
  const updates = hasApprovals ? view.use(updatesChunk)?.approvalUpdates(entries, view) : undefined;
  const draw = (entry: Entry): unknown =>
    html`${renderEntry(entry, entry === entries.at(-1), transcript)}${updates?.get(entry)}`;
  return repeat(
    groupsOf(entries),
    ([group]) => `${conversationId} ${group}`,
    ([, members]) => repeat(members, ({ id }) => id, draw),
  );
}
