import { randomBytes } from 'node:crypto';
import type { SqlClient } from '../../server.js';
import { ensureTable } from '../site/tables.js';
import { TokenRefused, type Auth, type TokenUser } from './auth.js';
import { jwksVerifier, secretVerifier, signToken, type Verify } from './tokens.js';

const VISITOR_SECONDS = 365 * 24 * 3600;

/** Tells who sent a request. */
export interface Authenticator {
  /** Rejects with `TokenRefused` unless the request has a good bearer token. */
  userOf(request: Request): Promise<TokenUser>;
  /** Makes the token of a new visitor. Only anonymous sign-in has this. */
  newVisitor?(): Promise<string>;
}

/** The first process to start makes it. In the database, it outlasts restarts and is the same for every process. */
async function visitorSecret(database: SqlClient): Promise<string> {
  await ensureTable(database, 'tool_confirmation_keys', 'name text PRIMARY KEY, secret text NOT NULL');
  const { rows } = await database.query(
    `INSERT INTO tool_confirmation_keys VALUES ('visitors', $1)
     ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING secret`,
    [randomBytes(32).toString('base64url')],
  );
  return (rows[0] as { secret: string }).secret;
}

function byBearerToken(verify: Verify): Authenticator {
  return {
    async userOf({ headers }) {
      const token = /^bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
      if (!token) throw new TokenRefused('The request has no bearer token.');
      return verify(token);
    },
  };
}

export async function authenticatorFor(auth: Auth, database: SqlClient): Promise<Authenticator> {
  if (auth !== 'anonymous') return byBearerToken('secret' in auth ? secretVerifier(auth.secret) : jwksVerifier(auth));
  const secret = await visitorSecret(database);
  return {
    ...byBearerToken(secretVerifier(secret)),
    newVisitor: () =>
      signToken(secret, { id: `visitor-${randomBytes(16).toString('hex')}`, roles: [] }, VISITOR_SECONDS),
  };
}
