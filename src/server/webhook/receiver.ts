import { Webhook } from 'standardwebhooks';
import type { ClaimedNotice } from '../../assistant/calls/ledger.js';
import { webAddress } from '../../model/web-address.js';

/** How long a receiver has to answer. */
export const TIMEOUT_MS = 15_000;

export interface Receiver {
  /** Where notices are posted. */
  url: string;
  /** `whsec_` and a random key in base64. The receiver checks signatures with it. */
  secret: string;
  /** The address of the page with the approvers' inbox. */
  link: string;
}

/** Posts a notice, and throws unless it is accepted. */
export type Post = (claimed: ClaimedNotice, signal: AbortSignal) => Promise<void>;

function checkAddress(name: string, given: string): URL {
  const url = webAddress(given);
  if (url && !url.username && !url.password) return url;
  throw new TypeError(`The webhook's ${name} must be an http:// or https:// address, without a user or password.`);
}

function signerOf(secret: string): Webhook {
  try {
    return new Webhook(secret);
  } catch (cause) {
    const example = 'echo "whsec_$(openssl rand -base64 32)"';
    throw new TypeError(`The webhook's secret must be "whsec_" and a key in base64. Make one with: ${example}`, {
      cause,
    });
  }
}

export function postingTo(receiver: Receiver): Post {
  const url = checkAddress('url', receiver.url);
  const link = checkAddress('link', receiver.link).href;
  const signer = signerOf(receiver.secret);

  return async ({ id: key, notice }, signal) => {
    const [id, now] = [`msg_${key}`, new Date()];
    const body = JSON.stringify({ ...notice, data: { ...notice.data, link } });
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    };
    // A redirect would turn the POST into a GET, whose 200 proves nothing.
    const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal });
    await response.body?.cancel();
    const { ok, status } = response;
    if (!ok) throw Object.assign(new Error(`It answered ${status}.`), { status });
  };
}
