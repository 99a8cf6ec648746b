import { css, html, nothing } from 'lit';
import type { RenderContext } from '../shared/render-context.js';
import type { AssistantChat } from './assistant-chat.js';
import { chatEvent } from './events.js';
import { strings } from './launcher.strings.js';

/** Matches the rule below under which the panel fills the screen. */
const PHONE = '(max-width: 480px), (max-height: 480px)';

export const styles = css`
  .launching .panel,
  .launcher {
    position: fixed;
    inset-inline-end: 20px;
    z-index: var(--tc-z-index, 2147483000);
    box-shadow: 0 8px 32px #1018283d;
  }
  .launching .panel {
    bottom: 88px;
    width: min(400px, 100vw - 40px);
    height: min(640px, 100dvh - 108px);
    outline: 0;
    overscroll-behavior: contain;
  }
  .launcher {
    bottom: 20px;
    display: grid;
    place-items: center;
    width: 56px;
    height: 56px;
    padding: 0;
    border: 1px solid transparent;
    border-radius: 50%;
    background: var(--_accent);
    color: var(--_on);
  }
  .launcher .icon {
    width: 28px;
    height: 28px;
  }
  .badge {
    position: absolute;
    top: -3px;
    inset-inline-end: -3px;
    min-width: 22px;
    padding: 0 4px;
    border: 2px solid var(--_bg);
    border-radius: 11px;
    background: var(--_bad);
    color: light-dark(#fff, #10131a);
    font-size: 12px;
    font-weight: 700;
    line-height: 18px;
    white-space: nowrap;
  }
  @media (max-width: 480px), (max-height: 480px) {
    .launching .panel {
      inset: 0;
      width: auto;
      height: 100dvh;
      border: 0;
      border-radius: 0;
    }
    .launcher[aria-expanded='true'] {
      display: none;
    }
  }
`;

const cross = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="m7 7 10 10M17 7 7 17" /></svg>`;
const bubble = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
  <path d="M7 5h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-5l-4 3v-3H7a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3zm2 6 2 2 4-4" />
</svg>`;

/** Whether each chat was open when it was last drawn. */
const drawnOpen = new WeakMap<AssistantChat, boolean>();

/** The person opens or closes the panel. */
function setOpen(chat: AssistantChat, open: boolean): void {
  chat.open = open;
  chat.dispatchEvent(chatEvent('assistant-toggle', { open }));
}

/** Moves focus with the panel, whoever opened or closed it. One that starts open takes it only if it covers the page. */
async function followWithFocus(chat: AssistantChat): Promise<void> {
  const { open } = chat;
  const before = drawnOpen.get(chat) ?? (open && !isModal());
  drawnOpen.set(chat, open);
  if (open === before) return;
  const hasFocus = chat.contains((chat.getRootNode() as Document).activeElement);
  if (!open && !hasFocus) return;
  await chat.updateComplete;
  // The message field, and never a card: opening must not put Confirm under the next key.
  if (open) chat.focus();
  else chat.renderRoot.querySelector<HTMLElement>('.launcher')?.focus();
}

/** Whether the open panel covers the page. */
export function isModal(): boolean {
  // jsdom has no media queries.
  return !!globalThis.matchMedia?.(PHONE).matches;
}

/** Escape closes the panel. While it covers the page, Tab stays inside it. */
export function onKey(chat: AssistantChat, event: KeyboardEvent): void {
  if (!chat.open) return;
  if (event.key === 'Escape' && !event.isComposing && !event.defaultPrevented) {
    event.preventDefault();
    event.stopPropagation();
    setOpen(chat, false);
  } else if (event.key === 'Tab' && isModal()) {
    const ends = ['.bar button', '.send'].map((selector) => chat.renderRoot.querySelector<HTMLElement>(selector));
    const [from, to] = event.shiftKey ? ends : ends.reverse();
    if (event.target !== from && !(event.target as Element).matches('.panel')) return;
    event.preventDefault();
    to?.focus();
  }
}

export function renderClose(chat: AssistantChat, view: RenderContext): unknown {
  const label = view.translate(strings, 'closeChat');
  return html`<button class="round" aria-label=${label} title=${label} @click=${() => setOpen(chat, false)}>
    ${cross}
  </button>`;
}

/** The floating button. `waiting` is how many calls wait for the person. */
export function renderLauncher(chat: AssistantChat, view: RenderContext, waiting: number): unknown {
  const { open } = chat;
  void followWithFocus(chat);
  const label = view.translate(strings, open ? 'closeChat' : waiting ? 'openChatWaiting' : 'openChat', { n: waiting });
  return html`<button
    class="launcher"
    part="launcher"
    aria-label=${label}
    aria-haspopup="dialog"
    aria-expanded=${open}
    @click=${() => setOpen(chat, !open)}
  >
    ${open ? cross : bubble}
    ${waiting && !open ? html`<span class="badge" aria-hidden="true">${waiting}</span>` : nothing}
  </button>`;
}
