import type { ReactiveController, ReactiveElement } from 'lit';

/** How many entries are drawn at first, and added each time the person nears the top. */
const PAGE = 24;
/** Within this many pixels of the end, the person counts as being there. */
const NEAR_END = 24;
const NEAR_TOP = 200;

/** Follows a growing transcript only while the person is at its end, and draws earlier entries as they scroll up. */
export class Scroller implements ReactiveController {
  /** Whether new content is kept in view. */
  following = true;

  #count = PAGE;
  #total = 0;
  #lastTop = 0;
  #observer?: ResizeObserver;
  readonly #host: ReactiveElement;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  /** The index of the first entry to draw. */
  firstIndex(total: number): number {
    // Nothing that the person is reading may leave the top.
    if (!this.following) this.#count += Math.max(0, total - this.#total);
    this.#total = total;
    return Math.max(0, total - this.#count);
  }

  readonly onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = this.#box;
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_END;
    // Growing content also leaves the end behind, so only a move upwards stops the following.
    if (atEnd || scrollTop < this.#lastTop) this.#setFollowing(atEnd);
    this.#lastTop = scrollTop;
    if (!this.following && scrollTop < NEAR_TOP && this.#count < this.#total) void this.showEarlier();
  };

  readonly showEarlier = async (): Promise<void> => {
    const box = this.#box;
    const fromEnd = box.scrollHeight - box.scrollTop;
    this.following = false;
    this.#count += PAGE;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    // Cards draw themselves just after the chat does.
    await Promise.all([...box.querySelectorAll('tool-confirmation')].map((card) => card.updateComplete));
    this.#lastTop = box.scrollTop = box.scrollHeight - fromEnd;
  };

  readonly toEnd = (): void => {
    this.#count = PAGE;
    this.following = true;
    this.#lastTop = 0;
    this.#host.requestUpdate();
    if (this.#host.hasUpdated) this.#keepEndInView();
  };

  /** For the button, which then goes away and must hand its focus on. */
  readonly jump = (): void => {
    this.toEnd();
    this.#box.focus();
  };

  /** The person is working inside the transcript, where growth is their own doing and must not move them. */
  readonly hold = (event: Event): void => {
    const control = event.composedPath().find((node) => (node as Element).matches?.('[aria-expanded], summary'));
    if (control) this.following = false;
  };

  hostUpdated(): void {
    if (this.#observer || !this.#host.isConnected) return;
    // It runs after layout and before paint, so following costs no extra layout and never flickers.
    this.#observer = new ResizeObserver(() => (this.following ? this.#keepEndInView() : this.#recheck()));
    this.#observer.observe(this.#box);
    this.#observer.observe(this.#box.firstElementChild!);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
    this.#lastTop = 0;
  }

  get #box(): HTMLElement {
    return this.#host.renderRoot.querySelector('.scroll')!;
  }

  #keepEndInView(): void {
    const box = this.#box;
    const { scrollTop, scrollHeight, clientHeight } = box;
    // The scroll event for a move that the person has just made may not have come yet.
    const end = scrollHeight - clientHeight;
    if (clientHeight && scrollTop < Math.min(this.#lastTop, end) - NEAR_END) return this.#setFollowing(false);
    box.scrollTop = scrollHeight;
    this.#lastTop = box.scrollTop;
  }

  #recheck(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.#box;
    // A closed launcher has no height, which is not the end.
    if (clientHeight && scrollHeight - scrollTop - clientHeight < NEAR_END) this.following = true;
    this.#host.requestUpdate();
  }

  #setFollowing(following: boolean): void {
    if (following === this.following) return;
    this.following = following;
    this.#host.requestUpdate();
  }
}
