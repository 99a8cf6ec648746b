import type { CardLink } from '../context.js';
import { chunk } from '../shared/chunk.js';
import { cardExtras } from './card-extras.js';
import { cardParts } from './card-parts.js';
import { valuesUnderway } from './values-underway.js';

const hostEditChunk = chunk(() => import('./host-edit.js'));

/** What came of `setValue`. Where nothing changed, `reason` says why. */
export type SetValueResult = { ok: true } | { ok: false; reason: string };

/** A place in the arguments: `address.city`, `items[0].sku` or `['items', 0, 'sku']`. */
export type ValuePath = string | readonly (string | number)[];

/** @internal Edits the card that `linkOf` gives, unless another takes its place meanwhile. */
export async function setValue(
  linkOf: () => CardLink | undefined,
  key: string,
  path: ValuePath,
  value: unknown,
): Promise<SetValueResult> {
  const meant = linkOf();
  valuesUnderway.add(1);
  try {
    const [{ editAsHost }] = await Promise.all([
      hostEditChunk.load(),
      meant ?? cardParts.ownRequest.load(),
      // So that the change shows as soon as it is made. In a chat, this comes with the card's other code.
      cardExtras.editing?.load(),
    ]);
    const link = linkOf();
    return editAsHost(meant && meant.id !== link?.id ? undefined : link, key, path, value);
  } catch (error) {
    console.warn('[tool-confirmation] setValue changed nothing.', error);
    return { ok: false, reason: 'The code that checks the value could not be loaded.' };
  } finally {
    valuesUnderway.add(-1);
  }
}
