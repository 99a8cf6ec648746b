import { createRemoteJWKSet, errors, jwtVerify, SignJWT } from 'jose';
import type { JWTPayload, JWTVerifyGetKey, JWTVerifyOptions } from 'jose';
import { isUserId, TokenRefused, type TokenUser } from './auth.js';

/** Gives a token's user. It rejects with {@link TokenRefused}, or with another error if the keys cannot be had. */
export type Verify = (token: string) => Promise<TokenUser>;

const PUBLIC_KEY_ALGORITHMS = ['RS', 'PS', 'ES'].flatMap((family) => [256, 384, 512].map((bits) => family + bits));

const REASONS: Record<string, string> = {
  [errors.JWTExpired.code]: 'The token has expired.',
  [errors.JWSSignatureVerificationFailed.code]: 'The token was signed with another key.',
  [errors.JWKSNoMatchingKey.code]: 'The token was signed with another key.',
  [errors.JWKSMultipleMatchingKeys.code]: 'The token must name its key in kid.',
  [errors.JOSEAlgNotAllowed.code]: 'The token is unsigned, or signed with another algorithm.',
};

const bytesOf = (secret: string): Uint8Array => new TextEncoder().encode(secret);

function refusalOf(error: unknown): unknown {
  if (!(error instanceof errors.JOSEError)) return error;
  if (error instanceof errors.JWTClaimValidationFailed) return wrongClaim(error.claim);
  return new TokenRefused(REASONS[error.code] ?? 'The token is not a JWT.');
}

const wrongClaim = (claim: string): TokenRefused => new TokenRefused(`The token's ${claim} is missing or wrong.`);

function userOf({ sub, name, roles }: JWTPayload): TokenUser {
  // Sites often number their users.
  const id: unknown = Number.isSafeInteger(sub) ? String(sub) : sub;
  const listed: unknown[] = [roles ?? []].flat();
  if (typeof id !== 'string' || !isUserId(id)) throw wrongClaim('sub');
  if (!listed.every((role) => typeof role === 'string')) throw wrongClaim('roles');
  return { id, ...(typeof name === 'string' && name && { name }), roles: listed };
}

function verifierOf(getKey: JWTVerifyGetKey, options: JWTVerifyOptions): Verify {
  return async (token) => {
    try {
      return userOf((await jwtVerify(token, getKey, { ...options, requiredClaims: ['sub', 'exp'] })).payload);
    } catch (error) {
      throw refusalOf(error);
    }
  };
}

/** Verifies tokens that are signed with a shared secret. */
export function secretVerifier(secret: string): Verify {
  return verifierOf(() => bytesOf(secret), { algorithms: ['HS256'] });
}

/** Verifies an identity provider's tokens with the keys that it publishes. */
export function jwksVerifier({ jwks, issuer, audience }: Record<'jwks' | 'issuer' | 'audience', string>): Verify {
  const keys = createRemoteJWKSet(new URL(jwks));
  const getKey: JWTVerifyGetKey = (header, token) =>
    keys(header, token).catch((cause: unknown) => {
      if (cause instanceof errors.JOSEError && cause.code in REASONS) throw cause;
      throw Object.assign(new Error('The keys at auth.jwks cannot be read.', { cause }), { code: 'jwksUnreadable' });
    });
  return verifierOf(getKey, { issuer, audience, algorithms: [...PUBLIC_KEY_ALGORITHMS, 'EdDSA', 'Ed25519'] });
}

export function signToken(secret: string, { id, name, roles }: TokenUser, seconds: number): Promise<string> {
  return new SignJWT({ name, ...(roles.length > 0 && { roles }) })
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject(id)
    .setExpirationTime(Math.ceil(Date.now() / 1000 + seconds))
    .sign(bytesOf(secret));
}
