import { stringify } from '../../model/json/json.js';

const BRAND = Symbol.for('tool-confirmation.tool-error');

/** A failure whose message is written for the person and the model. It is always shown, and `onError` does not hear it. */
export class ToolError extends Error {
  override name = 'ToolError';

  /** A brand rather than `instanceof`, because a program can hold two copies of this class. @internal */
  get [BRAND](): true {
    return true;
  }
}

/** The work was handed over, and nobody can say what became of it. */
export class OutcomeUnknown extends Error {
  override name = 'OutcomeUnknown';
}

export const isToolError = (error: unknown): error is ToolError => BRAND in Object(error);

/** Words for anything that was thrown, such as `{status: 402, error: 'Card declined'}`. Empty where it has none. */
export function messageOf(error: unknown): string {
  try {
    if (typeof error !== 'object' || error === null) return String((error as string | undefined) ?? '');
    const { message, errors } = error as { message?: unknown; errors?: unknown };
    if (typeof message === 'string' && message) return message;
    // Node reports a refused connection to a host with two addresses as an AggregateError with no message.
    if (error instanceof Error) return Array.isArray(errors) ? errors.map(messageOf).join('; ') : error.name;
    return stringify(error);
  } catch {
    return '';
  }
}
