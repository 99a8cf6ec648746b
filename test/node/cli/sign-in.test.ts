import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { exportJWK, generateKeyPair, UnsecuredJWT } from 'jose';
import { TokenRefused } from '../../../src/cli/sign-in/auth.js';
import { jwksVerifier, secretVerifier } from '../../../src/cli/sign-in/tokens.js';
import { SECRET, tokenFor } from '../../support/served-shop.js';
import { serve } from '../server/support/serve.js';

const refused = (reason: RegExp) => (error) => error instanceof TokenRefused && reason.test(error.message);

describe('a token that is signed with the secret', () => {
  const verify = secretVerifier(SECRET);

  it('gives its user, also where sub is a number or roles is one word', async () => {
    const user = { id: '7', name: 'Ann', roles: ['manager'] };
    assert.deepEqual(await verify(await tokenFor({ sub: '7', name: 'Ann', roles: ['manager'] })), user);
    assert.deepEqual(await verify(await tokenFor({ sub: 7, name: 'Ann', roles: 'manager' })), user);
  });

  for (const [name, token, reason] of [
    ['expired a second ago', tokenFor({ sub: 'ann', exp: Math.floor(Date.now() / 1000) - 1 }), /expired/],
    ['has no exp', tokenFor({ sub: 'ann', exp: undefined }), /exp/],
    ['is not yet valid', tokenFor({ sub: 'ann', nbf: Date.now() / 1000 + 600 }), /nbf/],
    ['has no sub', tokenFor({}), /sub/],
    ['has an empty sub', tokenFor({ sub: '' }), /sub/],
    ['has a line break in sub', tokenFor({ sub: 'a\nb' }), /sub/],
    ['has roles as an object', tokenFor({ sub: 'ann', roles: { manager: false } }), /roles/],
    ['has another key', tokenFor({ sub: 'ann' }, `${SECRET}!`), /another key/],
    ['has another algorithm', tokenFor({ sub: 'ann' }, SECRET, 'HS512'), /algorithm/],
    ['is unsigned', new UnsecuredJWT({ sub: 'ann' }).setExpirationTime('1h').encode(), /unsigned/],
    ['is no JWT', 'hello', /not a JWT/],
  ]) {
    it(`is refused if it ${name}`, async () => assert.rejects(verify(await token), refused(reason)));
  }
});

describe("an identity provider's token", async () => {
  const [own, other] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
  const keys = JSON.stringify({ keys: [await exportJWK(own.publicKey)] });
  const provider = await serve(({ url }, response) => response.writeHead(url === '/keys' ? 200 : 500).end(keys));
  after(provider.close);
  const auth = { jwks: `${provider.url}/keys`, issuer: 'https://id.example', audience: 'assistant' };
  const claims = { sub: 'ann', iss: auth.issuer, aud: auth.audience };
  const signed = (more = {}, key = own.privateKey) => tokenFor({ ...claims, ...more }, key, 'ES256');
  const verify = jwksVerifier(auth);

  it('gives its user', async () => assert.deepEqual(await verify(await signed()), { id: 'ann', roles: [] }));

  it('is refused for another issuer, audience or key, and when the public key is its HMAC secret', async () => {
    await assert.rejects(verify(await signed({ iss: 'https://other.example' })), refused(/iss/));
    await assert.rejects(verify(await signed({ aud: 'mail' })), refused(/aud/));
    await assert.rejects(verify(await signed({}, other.privateKey)), refused(/another key/));
    await assert.rejects(verify(await tokenFor(claims, keys)), refused(/algorithm/));
  });

  it('is not blamed when the keys cannot be read', async () => {
    await assert.rejects(jwksVerifier({ ...auth, jwks: `${provider.url}/down` })(await signed()), {
      code: 'jwksUnreadable',
    });
  });
});
