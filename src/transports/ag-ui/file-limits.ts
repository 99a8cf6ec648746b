import type { FileLimits } from '../../model/files.js';
import { readErrorBody, request, routeUnder, type Contact } from '../http.js';
import type { TransportOptions } from '../options.js';
import { listOf, objectOf } from '../wire.js';
import { isRefusal } from '../../model/user-facing-error.js';

/**
 * Asks which files a server takes. This package's server says. Its first release, which would pass over a file
 * without a word, is known by its refusal. Any other server is taken to follow AG-UI, which has files.
 */
export async function askFileLimits(options: TransportOptions, turn: Contact): Promise<boolean | FileLimits> {
  const url = routeUnder(options.endpoint, 'files');
  const response = await request(options, turn, { url, accept: 'application/json' }).catch((error: unknown) => {
    turn.signal.throwIfAborted();
    if (isRefusal(error)) throw error;
    // A server that has no such route may not allow other origins to ask for it.
  });
  const { files, code } = objectOf(response && (await readErrorBody(response, turn)));
  const { accept, maxBytes } = objectOf(files);
  if (typeof maxBytes === 'number')
    return { accept: listOf(accept).filter((rule) => typeof rule === 'string'), maxBytes };
  return code !== 'serverMethod';
}
