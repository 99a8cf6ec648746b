import type { Ledger, Scope, Standing } from '../assistant/calls/ledger.js';
import { sha256 } from '../assistant/shared/sha256.js';
import { HttpProblem } from './http.js';
import { localized } from './strings.js';

export const OWNER_HEADER = 'tool-confirmation-owner';

/** A request's right to a conversation. */
export interface Admission {
  /** The mark that the client keeps with its copy, and sends back. */
  owner: string;
  /** A ledger that cannot tell gives `new`. */
  standing: Exclude<Standing, 'erased'>;
}

export const otherUser = (): HttpProblem => new HttpProblem(403, localized('serverOtherUser'));
export const erased = (): HttpProblem => new HttpProblem(410, localized('serverErased'));

/** It names no user, and is no secret: it only tells a client that somebody else has signed in. */
export const ownerOf = ({ user, conversationId }: Scope): Promise<string> =>
  sha256(JSON.stringify([user, conversationId]));

/**
 * Refuses a conversation that was erased, or whose copy in the client is another user's.
 * A client whose copy has no mark yet claims `null`, and only the ledger can then tell whose it is.
 */
export async function admit(ledger: Ledger, scope: Scope, claimed: string | null | undefined): Promise<Admission> {
  const owner = await ownerOf(scope);
  if (typeof claimed === 'string' && claimed !== owner) throw otherUser();
  const standing = (await ledger.standingOf?.(scope)) ?? 'new';
  if (standing === 'erased') throw erased();
  if (claimed === null && standing === 'foreign') throw otherUser();
  return { owner, standing };
}

/** Says whose conversation a reply belongs to, and the time by which its requests expire. */
export function markOwner(response: Response, owner: string): Response {
  response.headers.set(OWNER_HEADER, owner);
  response.headers.set('date', new Date().toUTCString());
  return response;
}
