/** Keeps a model's reply within what its reader can take. */
export interface Pacing {
  /** Resolves when the reader has room for more events. */
  room(): Promise<void>;
  /** Is told how many characters the reply has so far, and throws to end it. */
  checkSize(size: number): void;
}
