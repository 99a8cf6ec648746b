import { textOfError, UserFacingError } from '../../model/user-facing-error.js';

/** Does what comes before a run. However that fails, it is certain that nothing ran. */
export function beforeSending<Result>(prepare: () => Promise<Result>): Promise<Result> {
  return prepare().catch((error: unknown) => {
    throw error instanceof UserFacingError ? new UserFacingError(textOfError(error), { refused: true }) : error;
  });
}
