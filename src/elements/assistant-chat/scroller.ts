import type { ReactiveController, ReactiveElement } from 'lit';
import { isStreamingAnswer, type Entry } from '../../conversation/state/conversation.js';
import { endOfPress } from '../shared/press-in-progress.js';
import { observeSizes } from '../shared/sizes.js';
import { PageScroll } from './page-scroll.js';
import { watchPrinting } from './printing.js';

/** How many entries are drawn at first, and added each time the person nears the top. */
const PAGE = 24;
/** Within this many pixels of the end, the person counts as being there. */
const NEAR_END = 24;
const NEAR_TOP = 200;
/** The room above a card that fills the view. */
const CARD_MARGIN = 8;
/** How far the button that leads back reaches down into the view while a card waits. */
const JUMP_REACH = 48;
/** In a lower view, a card's footer does not stick, or it could hide all of the arguments. */
const LOW_VIEW = 240;

/** Where someone reads: the index of the first entry that is drawn, and how far they have scrolled from it. */
interface Position {
  first: number;
  top: number;
}

/**
 * Keeps the latest of a transcript in view until the person scrolls away, and draws earlier entries as they scroll up.
 * The latest is the end, or the top of a waiting card that does not fit.
 */
export class Scroller implements ReactiveController {
  /** Whether to show the button that leads back to the latest. */
  offersJump = false;

  #following = true;
  /** The person has scrolled since the card came, and must not be taken back to its top. */
  #hasLeftCardTop = false;
  /** Where this controller last put the view. While it follows, any other position is the person's doing. */
  #placedAt?: number;
  #isExtending = false;
  #isPrinting = false;
  /** The offset to go back to, while the entries above it are still being drawn. */
  #resumeAt?: number;
  #top = 0;
  #count = PAGE;
  #total = 0;
  #observer?: ResizeObserver;
  readonly #host: ReactiveElement;
  readonly #entries: () => readonly Entry[];
  readonly #onMove: () => void;
  readonly #page: PageScroll;

  /** `onMove` is called when a scroll may have changed `position`. */
  constructor(host: ReactiveElement, entries: () => readonly Entry[], onMove: () => void) {
    this.#onMove = onMove;
    this.#host = host;
    this.#entries = entries;
    this.#page = new PageScroll(host);
    host.addController(this);
    watchPrinting(host, (isPrinting) => {
      this.#isPrinting = isPrinting;
      this.#placedAt = undefined;
      if (!this.#following) this.#resumeAt = this.#top;
    });
  }

  /** The index of the first entry to draw. */
  get firstIndex(): number {
    return this.#isPrinting ? 0 : Math.max(0, this.#total - this.#count);
  }

  /** Nothing while the person keeps up with the latest. */
  get position(): Position | undefined {
    return this.#following ? undefined : { first: Math.max(0, this.#total - this.#count), top: this.#top };
  }

  /** Goes back to where the person was reading. */
  resume({ first, top }: Position): void {
    this.#count = Math.max(PAGE, this.#total - first);
    this.#resumeAt = this.#top = top;
    this.#setFollowing(false);
    this.#host.requestUpdate();
  }

  /** A page that scrolls by script, or locks its scrolling, cancels each such gesture that reaches it. */
  readonly keepGesture = {
    passive: true,
    handleEvent: (event: Event): void => {
      if (this.#end) event.stopPropagation();
    },
  };

  readonly onScroll = (): void => {
    const { clientHeight, scrollTop } = this.#box;
    if (!clientHeight || this.#isPrinting) return;
    if (this.#resumeAt !== undefined && scrollTop === (this.#placedAt ?? scrollTop)) return;
    this.#resumeAt = undefined;
    this.#top = scrollTop;
    this.#noticeMove();
    this.#updateJump();
    this.#onMove();
    if (!this.#following && this.#box.scrollTop < NEAR_TOP && this.#count < this.#total) void this.showEarlier();
  };

  readonly showEarlier = async (): Promise<void> => {
    if (this.#isExtending) return;
    this.#isExtending = true;
    const box = this.#box;
    this.#resumeAt = undefined;
    this.#setFollowing(false);
    await endOfPress(this.#host.renderRoot);
    this.#count += PAGE;
    const fromEnd = box.scrollHeight - box.scrollTop;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    // Cards draw themselves just after the chat does.
    await Promise.all([...box.querySelectorAll('tool-confirmation')].map((card) => card.updateComplete));
    box.scrollTop = box.scrollHeight - fromEnd;
    this.#isExtending = false;
  };

  readonly toEnd = (): void => {
    this.#count = PAGE;
    this.#following = true;
    this.#hasLeftCardTop = false;
    this.#placedAt = this.#resumeAt = undefined;
    this.#host.requestUpdate();
    if (!this.#host.hasUpdated) return;
    this.#page.mark();
    this.#follow();
  };

  /** For the button, which then goes away and must hand its focus on. */
  readonly jump = (): void => {
    this.toEnd();
    this.#box.focus();
  };

  /** The person is working inside the transcript, where growth is their own doing and must not move them. */
  readonly hold = (event: Event): void => {
    const control = event.composedPath().find((node) => (node as Element).matches?.('[aria-expanded], summary'));
    if (control) this.#setFollowing(false);
  };

  hostUpdate(): void {
    const total = this.#entries().length;
    // Nothing that the person is reading may leave the top.
    if (!this.#following) this.#count += Math.max(0, total - this.#total);
    this.#total = total;
  }

  hostUpdated(): void {
    if (!this.#host.isConnected) return;
    // It runs after layout and before paint, so following never flickers.
    this.#observer ??= observeSizes([this.#box, this.#box.firstElementChild!], () => this.#follow());
    // A scroll that is made within a frame has its event in the next, so each draw of a stream would take two frames.
    if (this.#following && isStreamingAnswer(this.#entries().at(-1))) this.#follow();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observer = this.#placedAt = undefined;
  }

  get #box(): HTMLElement {
    return this.#host.renderRoot.querySelector('.scroll')!;
  }

  get #end(): number {
    const box = this.#box;
    return Math.max(0, (box.firstElementChild as HTMLElement).offsetHeight - box.clientHeight);
  }

  /** The card that waits: in the transcript, or else the host's own, which may be any element in the slot. */
  get #card(): Element | undefined {
    const box = this.#box;
    if (!box.matches('.deciding > *')) return undefined;
    const cards = [...box.querySelectorAll('tool-confirmation'), ...this.#host.querySelectorAll('tool-confirmation')];
    return (
      cards.find(({ shadowRoot }) => shadowRoot?.querySelector('.card.open')) ??
      box
        .querySelector<HTMLSlotElement>('slot:not([name])')!
        .assignedElements()
        .find((child) => child.clientHeight)
    );
  }

  /** How far an element's top lies below the top of the view. */
  #depthOf(element: Element): number {
    return element.getBoundingClientRect().top - this.#box.getBoundingClientRect().top;
  }

  #follow(): void {
    const box = this.#box;
    // A closed launcher has no height, and no position.
    if (!box.clientHeight || this.#isPrinting) return void (this.#placedAt = undefined);
    box.classList.toggle('low', box.clientHeight < LOW_VIEW);
    if (this.#resumeAt === undefined) this.#noticeMove();
    else {
      box.scrollTop = this.#resumeAt;
      this.#placedAt = box.scrollTop;
    }
    const card = this.#card;
    if (!card) this.#hasLeftCardTop = false;
    if (this.#following) {
      const shown = this.#hasLeftCardTop ? undefined : card;
      const place = (): void => {
        const top = Math.min(this.#end, shown ? box.scrollTop + this.#depthOf(shown) - CARD_MARGIN : Infinity);
        // Even a scroll that moves nothing asks for another frame.
        if (top !== box.scrollTop) box.scrollTop = top;
      };
      place();
      if (shown && this.#page.reveal(shown)) place();
      this.#placedAt = box.scrollTop;
      // Losing the scrollbar would resize what is being observed, which a browser reports as an error.
      if (this.#placedAt) this.#prop();
      else requestAnimationFrame(() => this.#prop());
    }
    this.#updateJump();
  }

  #noticeMove(): void {
    const { scrollTop } = this.#box;
    const moved = scrollTop - (this.#placedAt ?? scrollTop);
    if (this.#following && Math.abs(moved) < 1) return;
    this.#hasLeftCardTop = !!this.#card;
    // The end may have grown away from someone who scrolled towards it.
    const keepsUp = this.#following && moved > 0 && !this.#hasLeftCardTop;
    this.#setFollowing(keepsUp || this.#end - scrollTop < NEAR_END);
  }

  #setFollowing(following: boolean): void {
    this.#following = following;
    this.#placedAt = following ? this.#box.scrollTop : undefined;
    this.#prop();
  }

  /**
   * A browser scrolls by itself when content shrinks or leaves the top, which would pass for the person scrolling away.
   * So while following, its anchoring is off, and an empty element as tall as the view props the position up.
   */
  #prop(): void {
    const box = this.#box;
    box.style.overflowAnchor = this.#following || this.#resumeAt !== undefined ? 'none' : '';
    (box.lastElementChild as HTMLElement).style.top = `${Math.floor(Math.min(this.#placedAt ?? 0, this.#end))}px`;
  }

  #updateJump(): void {
    const card = this.#following ? undefined : this.#card;
    // It must not lie on the card, and is of no use to someone who works in it.
    const reach = card?.matches(':focus-within') ? this.#box.clientHeight : JUMP_REACH;
    const offersJump = !this.#following && (!card || this.#depthOf(card) > reach);
    if (offersJump !== this.offersJump) this.#host.requestUpdate();
    this.offersJump = offersJump;
  }
}
