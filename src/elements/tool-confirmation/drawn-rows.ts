import type { ReactiveController, ReactiveElement } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { endOfPress } from '../shared/press-in-progress.js';

/** How many calls are drawn at first, and added in each frame after that. */
const STEP = 50;

/** Draws the calls of a long card over several frames, so that the page goes on answering. */
export class DrawnRows implements ReactiveController {
  /** How many calls the next draw may hold. */
  count = STEP;

  #total = 0;
  #awaitsFrame = false;
  /** Replaced by each update that may change a row. */
  #version = {};
  #keepsRows = false;
  readonly #host: ReactiveElement;
  readonly #drawNow: () => void;

  constructor(host: ReactiveElement, drawNow: () => void) {
    this.#host = host;
    this.#drawNow = drawNow;
    host.addController(this);
  }

  get isComplete(): boolean {
    return this.count >= this.#total;
  }

  /** Takes the number of calls that the next draw asks about. */
  prepare(total: number, isNewCard: boolean): void {
    this.#total = total;
    if (isNewCard) this.count = STEP;
    if (!this.#keepsRows) this.#version = {};
  }

  /** The rows so far. `source` is what they are drawn from. */
  render<Row>(rows: readonly Row[], source: unknown, draw: (row: Row, index: number) => unknown): unknown {
    return rows.slice(0, this.count).map((row, index) => guard([this.#version, source], () => draw(row, index)));
  }

  /** Updates the card for a change that concerns none of the rows that are there. */
  readonly drawAroundRows = (): void => {
    const host = this.#host;
    this.#keepsRows = !host.isUpdatePending && !endOfPress(host.renderRoot);
    host.requestUpdate();
    try {
      if (this.#keepsRows) this.#drawNow();
    } finally {
      this.#keepsRows = false;
    }
  };

  hostUpdated(): void {
    if (this.isComplete || this.#awaitsFrame || !this.#host.isConnected) return;
    this.#awaitsFrame = true;
    requestAnimationFrame(() => {
      this.#awaitsFrame = false;
      this.count += STEP;
      this.drawAroundRows();
    });
  }
}
