import type { LocalizedText } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Reporter } from '../shared/reporter.js';
import { localized } from '../shared/strings.js';
import { within } from '../shared/time-limit.js';
import { isToolError } from './tool-error.js';

/** How long one of a tool's checks may take. */
const CHECK_TIMEOUT = 30_000;

/**
 * Runs one of a tool's checks. Where that throws or hangs, this throws a {@link UserFacingError} that is fit for the browser.
 * The error itself may quote a password or a host name, so only `onError` hears it.
 */
export async function guarded<T>(
  reporter: Reporter,
  name: string,
  check: () => T | Promise<T>,
  failure: LocalizedText = localized('runUnchecked'),
): Promise<T> {
  try {
    const done = await within(CHECK_TIMEOUT, check());
    if (!done) throw new Error(`${name} gave no answer within ${CHECK_TIMEOUT} ms.`);
    return done.value;
  } catch (error) {
    if (isToolError(error)) throw new UserFacingError(error.message);
    reporter.onError(error);
    throw new UserFacingError(failure);
  }
}
