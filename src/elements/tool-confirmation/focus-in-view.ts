import type { ReactiveElement } from 'lit';
import { endOfPress } from '../shared/press-in-progress.js';

/** Room for a focus ring, and a little air. */
const MARGIN = 8;
/** A box that is lower than this is shown whole, wherever its caret is. */
const FEW_LINES = 80;

/** A stretch of the viewport's height. */
type Span = Pick<DOMRect, 'top' | 'bottom'>;

type Work = (card: Element) => void;

/** Does something with an unseen element that lies on the card for that long. */
function withProbe<Result>(card: Element, work: (probe: HTMLElement) => Result): Result {
  const probe = Object.assign(document.createElement('div'), { className: 'probe' });
  card.after(probe);
  const result = work(probe);
  probe.remove();
  return result;
}

/** A text box does not say where its caret is, so the text before that is laid out again. */
function caretLine(card: Element, box: HTMLTextAreaElement): Span {
  const whole = box.getBoundingClientRect();
  if (whole.height < FEW_LINES) return whole;
  const { fontFamily, fontSize, lineHeight, padding } = getComputedStyle(box);
  const depth = withProbe(card, (probe) => {
    Object.assign(probe.style, { fontFamily, fontSize, lineHeight, padding, width: `${box.clientWidth}px` });
    probe.textContent = `${box.value.slice(0, box.selectionDirection === 'backward' ? box.selectionStart : box.selectionEnd)}.`;
    return probe.offsetHeight;
  });
  const bottom = Math.min(whole.top + depth - box.scrollTop, whole.bottom);
  return { top: Math.max(whole.top, bottom - 2 * parseFloat(lineHeight)), bottom };
}

/** Scrolls as little as it takes to show a span above the footer. A browser counts what lies under that as in view. */
function reveal(card: Element, { top, bottom }: Span, isAboveFooter = true): void {
  const footer = card.querySelector<HTMLElement>('.foot')!;
  const covered = isAboveFooter && getComputedStyle(footer).position === 'sticky' ? footer.offsetHeight : 0;
  const whole = card.getBoundingClientRect();
  const from = Math.max(top - MARGIN, whole.top);
  const to = Math.min(bottom + MARGIN + covered, whole.bottom);
  withProbe(card, (probe) => {
    Object.assign(probe.style, { top: `${from - whole.top}px`, height: `${to - from}px` });
    probe.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  });
}

/** Where not all of them fit, the later wins: its list of choices, the control, its message, the caret. */
function revealControl(card: Element, control: Element): void {
  const footer = control.closest('.foot');
  if (footer) return reveal(card, footer.getBoundingClientRect(), false);
  const notes = (control.getAttribute('aria-describedby') ?? '').split(' ');
  const root = card.getRootNode() as ShadowRoot;
  const message = notes.map((id) => root.getElementById(id)?.querySelector('[aria-live]:has(p)')).find(Boolean);
  const list = root.getElementById(control.getAttribute('aria-controls') ?? '');
  if (list) reveal(card, list.parentElement!.getBoundingClientRect());
  // A click on plain text focuses the group round it.
  if (!control.matches('[role=group]:not(.form-host)')) reveal(card, control.getBoundingClientRect());
  if (message) reveal(card, message.getBoundingClientRect());
  if (control instanceof HTMLTextAreaElement) reveal(card, caretLine(card, control));
}

/** Keeps what the person works on in a waiting card from under its footer. */
export class FocusInView {
  #next?: Work;
  /** The last scrolling that was done here, and where it left the card. */
  #last?: { work: Work; top: number };
  /** The window has lost focus, and its return is no reason to scroll. */
  #isAway = false;
  readonly #host: ReactiveElement;
  readonly #root: ShadowRoot;

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.#root = host.renderRoot as ShadowRoot;
    for (const type of ['focusin', 'focusout', 'input', 'click', 'keydown', 'toggle'])
      this.#root.addEventListener(type, this.#onEvent);
  }

  /** Shows a request from its top, if it takes the place of one that the person is still at. */
  showNewRequest(): void {
    if (!this.#root.activeElement) return;
    const { top, bottom } = this.#host.getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight) return;
    void this.#afterDraw((card) => {
      reveal(card, card.getBoundingClientRect());
      reveal(card, card.querySelector('.head')!.getBoundingClientRect());
    });
  }

  /** Makes room for a footer that has grown, unless the person has scrolled on. */
  readonly makeRoom = (): void => {
    if (this.#last?.top === this.#host.getBoundingClientRect().top) this.#do(this.#last.work);
  };

  readonly #onEvent = (event: Event): void => {
    const { type, target, key } = event as KeyboardEvent;
    const wasAway = this.#isAway;
    this.#isAway = type === 'focusout' && this.#root.activeElement === target;
    if (type === 'focusout' || (type === 'focusin' && wasAway)) return;
    // Elsewhere these keys scroll.
    if (type === 'keydown' && !(target instanceof HTMLTextAreaElement && /^(Arrow|Home|End)/.test(key))) return;
    if (!this.#next) void this.#afterDraw((card) => this.#revealFocus(card));
  };

  #revealFocus(card: Element): void {
    const control = this.#root.activeElement ?? card.querySelector('.form-host:focus-within');
    if (control && control !== card) revealControl(card, control);
  }

  async #afterDraw(work: Work): Promise<void> {
    if (!this.#host.offsetHeight) return;
    this.#next = work;
    await endOfPress(this.#root);
    requestAnimationFrame(() => {
      if (this.#next) this.#do(this.#next);
      this.#next = undefined;
    });
  }

  #do(work: Work): void {
    const card = this.#root.querySelector('.card.open');
    if (card) work(card);
    this.#last = { work, top: this.#host.getBoundingClientRect().top };
  }
}
