import { equal, type JsonObject } from '../../model/json/json.js';
import { forgetSecrets, maskSecrets } from '../../model/request/secrets.js';
import { changedNames, proposedValue, type CallState } from './card-state.js';

/** A row's edits with each typed secret masked, or nothing where they hold none. */
export function maskedEdits(row: CallState): JsonObject | undefined {
  const masked = row.edits && maskSecrets(row.edits, row.call.schema, proposedValue(row));
  return equal(masked, row.edits) ? undefined : masked;
}

/** A row's edits as they would be had no secret been typed. */
export function editsWithoutSecrets(row: CallState): JsonObject | undefined {
  const edits = row.edits && forgetSecrets(row.edits, row.call.schema, proposedValue(row));
  return changedNames(row, edits).length ? edits : undefined;
}
