// What this package's server adds to AG-UI: a mark of whose thread it is, and a look at its ledger.
import type { Json } from '../../model/json/json.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { RecordedCall, RecordQuery, Turn } from '../../model/transport.js';
import { detailOf, readErrorBody, readText, request, statusProblem, successful } from '../http.js';
import type { TransportOptions } from '../options.js';
import { jsonOrText, objectOf, objectsOf, textOf } from '../wire.js';
import { localized as transportText } from '../strings.js';
import { readHeading } from './call-heading.js';
import { reportOf } from './dialects/own-server.js';
import { localized } from './strings.js';
import type { Thread } from './thread.js';

const GONE: unknown[] = ['serverOtherUser', 'serverErased'];

/** The server's mark of the user whose thread this is. Other servers give none. */
export const ownerOf = ({ headers }: Response): string | undefined =>
  headers.get('tool-confirmation-owner') ?? undefined;

/** Like `successful`, but tells apart the refusal of a thread that is another user's or was erased. */
export function accepted(response: Response, turn: Turn): Promise<Response> {
  return successful(response, turn).catch((error: unknown) => {
    throw GONE.includes(textOfError(error).values?.serverCode)
      ? new UserFacingError(localized('conversationGone'), { refused: true })
      : error;
  });
}

/** Drops the calls and results of earlier exchanges. The ledger has them, and they would swell every request. */
export function leaveCallsToLedger(thread: Thread): void {
  const latest = thread.messages.findLastIndex(({ role }) => role === 'user');
  const words = thread.messages
    .slice(0, Math.max(latest, 0))
    .flatMap(({ id, role, content }) => (role !== 'tool' && content ? { id, role, content } : []));
  thread.replace([...words, ...thread.messages.slice(Math.max(latest, 0))]);
}

/** The first release takes a status request for a run that lacks its id. A gateway's 400 says nothing of the server. */
const isFirstRelease = (refusal: Json): boolean =>
  objectOf(refusal).code === 'fieldMissing' && detailOf(refusal).includes('runId');

/** Asks how calls stand. The request has no run id, so no release of the server can take it for a run. */
export async function readLedger(
  options: TransportOptions,
  { callIds, messageId, withdraw }: RecordQuery,
  turn: Turn,
): Promise<RecordedCall[] | undefined> {
  const owner = textOf(objectOf(turn.state).owner);
  const body = { threadId: turn.conversationId, owner, statusOf: callIds, messageId, withdraw };
  const response = await request(options, turn, { body, accept: 'application/json' });
  if (response.status === 400) {
    const refusal = await readErrorBody(response, turn);
    // A deploy was rolled back, to a server that keeps no record that can be read.
    if (isFirstRelease(refusal)) return undefined;
    throw statusProblem(response, refusal);
  }
  const text = await readText(await accepted(response, turn), turn);
  if (!ownerOf(response)) throw new UserFacingError(transportText('streamMissing', { detail: '' }));
  return objectsOf(objectOf(jsonOrText(text)).calls).flatMap(({ id, name, args, ...call }) => {
    const { progress: _progress, ...report } = reportOf(call);
    return typeof id === 'string' && typeof name === 'string'
      ? { id, name, args: objectOf(args), ...readHeading(call), ...report }
      : [];
  });
}
