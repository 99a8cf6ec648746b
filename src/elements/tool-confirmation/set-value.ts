import type { CardLink } from '../context.js';
import { chunk } from '../shared/chunk.js';
import { cardParts } from './card-parts.js';

const hostEditChunk = chunk(() => import('./host-edit.js'));

/** What came of `setValue`. Where nothing changed, `reason` says why. */
export type SetValueResult = { ok: true } | { ok: false; reason: string };

/** A place in the arguments: `address.city`, `items[0].sku` or `['items', 0, 'sku']`. */
export type ValuePath = string | readonly (string | number)[];

let underway = 0;

/** Whether a host's value waits for the code that checks it. Confirm would send the one before it. */
export const isValueUnderway = (): boolean => underway > 0;

/** @internal Edits the card that `linkOf` gives, unless another takes its place meanwhile. */
export async function setValue(
  linkOf: () => CardLink | undefined,
  key: string,
  path: ValuePath,
  value: unknown,
): Promise<SetValueResult> {
  const meant = linkOf();
  underway++;
  try {
    const [{ editAsHost }] = await Promise.all([hostEditChunk.load(), meant ?? cardParts.ownRequest.load()]);
    const link = linkOf();
    return editAsHost(meant && meant.id !== link?.id ? undefined : link, key, path, value);
  } finally {
    underway--;
  }
}
