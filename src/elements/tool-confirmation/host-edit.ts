import { editableOf, isOpen, proposedValue } from '../../conversation/state/card-state.js';
import { withValueAt } from '../../forms/outside-edit.js';
import { equal } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { CardLink } from '../context.js';
import { formSchema } from './form-schema.js';

const refusal = (message: string): Error => new UserFacingError({ message });

function edit(link: CardLink | undefined, key: string, path: unknown, given: unknown): void {
  if (!link || !isOpen(link.confirmation)) throw refusal('No card waits: it has been decided, or is not there yet.');
  const { confirmation } = link;
  const row = confirmation.rows.find(({ call }) => call.key === key);
  if (!row) {
    const keys = confirmation.rows.map(({ call }) => `"${call.key}"`).join(', ');
    throw refusal(`The card has no call with the key "${key}". It has ${keys || 'none'}.`);
  }
  if (row.status !== 'pending') throw refusal(`The call "${key}" is ${row.status}, so it cannot be edited.`);
  if (!confirmation.capabilities.edits) throw refusal('Edits are not offered, since this backend would not run them.');
  const editable = editableOf(confirmation, row);
  if (!editable) throw refusal(`The arguments of "${key}" are locked: it is not editable.`);

  const original = proposedValue(row);
  const value = row.edits ?? original;
  const copy = given === undefined ? undefined : toJson(given, 'The value');
  const next = withValueAt({ schema: formSchema(row.call), original, value, editable }, path, copy);
  if (!equal(next, value)) link.act({ type: 'edit', key, value: next });
}

/** Makes the edit that a host's control asks for, where the person could have made it in the form. */
export function editAsHost(...request: Parameters<typeof edit>): { ok: true } | { ok: false; reason: string } {
  try {
    edit(...request);
    return { ok: true };
  } catch (error) {
    const reason = textOfError(error).message;
    console.warn(`[tool-confirmation] setValue changed nothing. ${reason}`);
    return { ok: false, reason };
  }
}
