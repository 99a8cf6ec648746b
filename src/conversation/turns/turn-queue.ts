/** Does the turns of one conversation one after another. */
export class TurnQueue {
  #last: Promise<unknown> = Promise.resolve();
  #length = 0;
  readonly #onRunning: (running: boolean) => void;

  /** `onRunning` hears when the first turn is added, and when the last has ended. */
  constructor(onRunning: (running: boolean) => void) {
    this.#onRunning = onRunning;
  }

  add(work: () => Promise<void>): Promise<void> {
    if (this.#length++ === 0) this.#onRunning(true);
    const done = this.#last.then(work).finally(() => {
      if (--this.#length === 0) this.#onRunning(false);
    });
    this.#last = done.catch(() => undefined);
    return done;
  }
}
