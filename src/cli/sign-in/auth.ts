/** How people sign in: the config file's `auth`. */
export type Auth = { secret: string } | { jwks: string; issuer: string; audience: string } | 'anonymous';

/** Who a token stands for. */
export interface TokenUser {
  id: string;
  name?: string;
  roles: readonly string[];
}

/** Why a request has no user. The message quotes nothing of the token, so it can be logged. */
export class TokenRefused extends Error {}

/** Whether the ledger can keep this as a user's id. */
export const isUserId = (id: string): boolean => id.length <= 200 && /^[^\p{Cc}\p{Cs}]+$/u.test(id);
