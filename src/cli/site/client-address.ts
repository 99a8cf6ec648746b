import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';

/** One subscriber has a whole /64 of IPv6, so its first four groups stand for them. */
function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)|%.*$/gi, '');
  if (!isIPv6(plain)) return plain;
  const [head = [], tail = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  const prefix = groups.slice(0, 4).map((group) => parseInt(group, 16).toString(16));
  return `${prefix.join(':')}::/64`;
}

/** Some proxies write the client's port too, which differs for each connection. */
const withoutPort = (address: string): string => address.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');

/** Where a request came from. Each proxy adds one entry to X-Forwarded-For, and a client can forge those before them. */
export function clientAddress(
  { headers, socket }: Pick<IncomingMessage, 'headers' | 'socket'>,
  proxies: number,
): string {
  const forwarded = String(headers['x-forwarded-for'] ?? '').match(/[^\s,]+/g) ?? [];
  const hops = [...forwarded, socket.remoteAddress ?? ''];
  return networkOf(withoutPort(hops[Math.max(hops.length - 1 - proxies, 0)]!));
}
