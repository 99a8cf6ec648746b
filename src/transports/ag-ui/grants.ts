// What runs without asking on this package's server. The request has no run id, so no server can take it for a run.
import type { Grant, Turn } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { readText, request } from '../http.js';
import type { TransportOptions } from '../options.js';
import { localized } from '../strings.js';
import { jsonOrText, objectOf, objectsOf, textOf } from '../wire.js';
import { accepted } from './ledger.js';

/** Gives the grants that hold, after revoking the one for the tool `revoke`. */
export async function askGrants(options: TransportOptions, turn: Turn, revoke?: string): Promise<Grant[]> {
  const body = { threadId: turn.conversationId, owner: textOf(objectOf(turn.state).owner), grants: { revoke } };
  const response = await accepted(await request(options, turn, { body, accept: 'application/json' }), turn);
  const { grants } = objectOf(jsonOrText(await readText(response, turn)));
  // A gateway's page must not read as a list from which the grant is gone.
  if (!Array.isArray(grants)) throw new UserFacingError(localized('streamMissing', { detail: '' }));
  return objectsOf(grants).flatMap(({ name, title }) =>
    typeof name === 'string' ? { name, title: textOf(title) } : [],
  );
}
