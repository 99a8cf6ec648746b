import { html, nothing } from 'lit';
import { isBusy, isHidden, shownConversation, type ChatState } from '../../conversation/state/chat-state.js';
import { isStreamingAnswer, pendingCard } from '../../conversation/state/conversation.js';
import { chatParts } from './chat-parts.js';
import { roundButton } from './icons.js';
import type { Scroller } from './scroller.js';
import type { TranscriptView } from './transcript.js';
import { strings } from './strings.js';

interface MessageListView extends TranscriptView {
  state: ChatState;
  scroller?: Scroller;
  /** A message that waits for the runtime to load, or for the backend to be ready for it. */
  sending?: string;
  /** A stored conversation waits for the runtime, which draws it. */
  isLoading: boolean;
  greeting?: string;
  suggestions: readonly string[];
  onSuggestion: (text: string) => void;
}

/** What an empty chat shows. A suggestion, the chat's own or the host's, sends its text. */
function renderWelcome({ greeting, suggestions, onSuggestion }: MessageListView): unknown {
  const onClick = ({ target }: Event): void => {
    const text = (target as Element).closest('button')?.textContent;
    if (text) onSuggestion(text.replace(/\s+/g, ' '));
  };
  return html`<slot name="greeting">${greeting ? html`<p class="plain" dir="auto">${greeting}</p>` : nothing}</slot>
    <slot name="suggestions" @click=${onClick}>
      ${suggestions.map((text) => html`<button class="button" part="suggestion" dir="auto">${text}</button>`)}
    </slot>`;
}

/** The scrolling part of a chat. */
export function renderMessageList(list: MessageListView): unknown {
  const { view, state, scroller, sending } = list;
  const runtime = chatParts.runtime.module;
  const conversation = shownConversation(state);
  const { id, entries } = conversation;
  // A card that waits is always drawn, or it could neither be decided nor expire.
  const pending = pendingCard(conversation);
  const first = Math.min(scroller?.firstIndex ?? 0, pending ? entries.lastIndexOf(pending) : Infinity);
  const last = entries.at(-1);
  const isWorking = (isBusy(state) && !isStreamingAnswer(last)) || sending || list.isLoading;
  return html`<div class=${pending ? 'stage deciding' : 'stage'}>
    <div
      class="scroll"
      role="log"
      aria-live="off"
      tabindex="0"
      aria-label=${view.translate(strings, 'transcript')}
      @scroll=${scroller?.onScroll}
      @click=${scroller?.hold}
      @wheel=${scroller?.keepGesture}
      @touchmove=${scroller?.keepGesture}
    >
      <div class="entries">
        ${last || isHidden(state) || sending ? nothing : renderWelcome(list)}
        ${first ? html`<button class="link small earlier" @click=${scroller?.showEarlier}>${view.translate(strings, 'showEarlier')}</button>` : nothing}
        ${runtime?.renderTranscript(id, entries.slice(first), list)}
        ${sending ? html`<div class="user" part="user-message"><p class="plain" dir="auto">${sending}</p></div>` : nothing}
        <slot></slot>
        ${isWorking ? html`<div class="working" role="img" aria-label=${view.translate(strings, 'working')}></div>` : nothing}
      </div>
      <div class="prop"></div>
    </div>
    <div class="jump">
      ${scroller?.offersJump ? roundButton('down', view.translate(strings, 'jumpToLatest'), scroller.jump) : nothing}
    </div>
  </div>`;
}
