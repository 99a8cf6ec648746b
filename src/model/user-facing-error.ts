import type { LocalizedText } from './localized-text.js';

/** An error written for the person to read. */
export class UserFacingError extends Error {
  /** The message in a form that can be stored and translated. */
  readonly note: LocalizedText;
  /** True when it is certain that nothing ran, so that the card may reopen. */
  readonly refused: boolean;

  constructor(note: LocalizedText | string, { refused = false }: { refused?: boolean } = {}) {
    const full = typeof note === 'string' ? { message: note } : note;
    super(full.message);
    this.note = full;
    this.refused = refused;
  }
}

// Read by shape: a page can hold two copies of this package, and a host's transport throws plain errors.
type Thrown = Partial<UserFacingError> | null | undefined;

/** What to tell the person about anything that was thrown. */
export function textOfError(error: unknown): LocalizedText {
  const thrown = error as Thrown;
  return thrown?.note ?? { message: String(thrown?.message || error) };
}

/** Whether what was thrown says that nothing ran. */
export function isRefusal(error: unknown): boolean {
  return (error as Thrown)?.refused === true;
}
