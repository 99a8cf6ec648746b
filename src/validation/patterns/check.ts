// All that a check needs of patterns. A page fetches it only for a schema that has one, so it is handed to the checker.
import { here, unchecked, type Failure } from '../failure.js';
import { localized } from '../strings.js';
import { LOST_FLAGS, matchesPattern, mayMatchElsewhere } from './index.js';

export { matchesPattern };

/** Why a text does not match a pattern, or why that is not known. */
export function patternFailure(pattern: string, text: string): Failure | undefined {
  try {
    if (matchesPattern(pattern, text)) return undefined;
    const doubt = mayMatchElsewhere(pattern, text)
      ? 'unsure'
      : matchesPattern(pattern, text, LOST_FLAGS)
        ? 'style'
        : 'wording';
    return { ...here(localized('checkPattern', { pattern })), doubt, text };
  } catch (error) {
    return unchecked(error);
  }
}
