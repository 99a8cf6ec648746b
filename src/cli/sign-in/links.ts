import { addressFromEnvironment, urlOf } from '../site/address.js';
import { StartError } from '../start-error.js';
import { webAddress } from '../web-address.js';
import { isUserId, type Auth } from './auth.js';
import { signToken } from './tokens.js';

/** Whom the links sign in, where, and for how long. */
export interface LinkOptions {
  user: string;
  roles?: readonly string[];
  name?: string;
  /** The address at which people reach the server. By default it comes from `HOST` and `PORT`. */
  url?: string;
  hours?: number;
}

function secretOf(auth: Auth): string {
  if (auth === 'anonymous') throw new StartError('"auth" is "anonymous", so nobody needs a link: just open the page.');
  if ('secret' in auth) return auth.secret;
  throw new StartError(`Only ${auth.issuer} can sign tokens for this server: open /#token=… with one from there.`);
}

function baseOf(url: string): URL {
  const base = webAddress(url);
  if (!base) throw new StartError('--url must start with https:// or http://.');
  return new URL(base.pathname.replace(/\/*$/, '/'), base);
}

/** Prints a link to the chat and one to the inbox. */
export async function printSignInLinks(auth: Auth, options: LinkOptions): Promise<void> {
  const { user, roles = [], name, url = urlOf(addressFromEnvironment()), hours = 12 } = options;
  if (!isUserId(user)) throw new StartError('--user must be 1 to 200 characters, without control characters.');
  if (!(hours > 0 && Number.isFinite(hours))) throw new StartError('--hours must be a number above 0.');
  const base = baseOf(url);
  // A browser sends the fragment to no server, in a request or in Referer.
  const fragment = `#token=${await signToken(secretOf(auth), { id: user, name, roles }, hours * 3600)}`;
  console.log(`Chat:  ${base.href}${fragment}\nInbox: ${base.href}inbox${fragment}`);
  if (base.port === '0')
    console.error('PORT is 0, so put in the port that serve printed, or give its address as --url.');
  console.error(`For ${hours} ${hours === 1 ? 'hour' : 'hours'}, whoever has these links is signed in as ${user}.`);
}
