import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { StartError } from '../start-error.js';

/** Where the server listens. */
export interface ListenAddress {
  host: string;
  port: number;
}

export function addressFromEnvironment(): ListenAddress {
  const host = process.env.HOST?.trim().replace(/^\[(.*)\]$/, '$1') || '127.0.0.1';
  const port = process.env.PORT?.trim() || '3000';
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new StartError(`PORT is "${port}": set it to a number up to 65535, or to 0 for any free port.`);
  }
  return { host, port: Number(port) };
}

/** An address that a browser on this machine can open. */
export function urlOf({ host, port }: ListenAddress): string {
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
}

function explain(code: string | undefined, { host, port }: ListenAddress): string {
  if (code === 'EADDRINUSE') return `Port ${port} is in use: stop the program that has it, or set PORT to another.`;
  if (code === 'EACCES') return `This user may not listen on port ${port}: set PORT to one above 1023.`;
  return `HOST is "${host}", which is no address of this machine (${code}): set it to 127.0.0.1, or to 0.0.0.0 for all.`;
}

/** Starts to listen, and gives the server's URL. */
export async function listen(server: Server, address: ListenAddress): Promise<string> {
  await once(server.listen(address), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new StartError(explain(error.code, address));
  });
  return urlOf({ host: address.host, port: (server.address() as AddressInfo).port });
}
