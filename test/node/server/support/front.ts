// A handler in front of an agent, and a person who talks to it over the wire.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { createHandler, remoteAssistant, type Ledger, type RemoteAssistantOptions } from '../../../../src/server.js';
import { answer, post, readRun, say, type RunRead, type Wire } from './wire.js';

const ENDPOINT = 'http://127.0.0.1/agent';
const STATUSES = { statuses: ['awaiting'] };

export const identify = ({ headers }: Request) => {
  const id = headers.get('x-user')!;
  return { id, roles: id.startsWith('manager') ? ['manager'] : [] };
};

/** One conversation, of a user who has no other. */
export function visit(handler: (request: Request) => Promise<Response>, ledger?: Ledger) {
  const scope = { user: `ann-${randomUUID()}`, conversationId: randomUUID() };
  const { user, conversationId: threadId } = scope;
  const send = (body: Wire, path = '', as = user) =>
    handler(post(ENDPOINT + path, { ...body, forwardedProps: STATUSES }, { 'x-user': as }));
  const get = (path: string, as = user) => handler(new Request(ENDPOINT + path, { headers: { 'x-user': as } }));
  return {
    scope,
    send,
    get,
    say: (text: string, id?: string) => readRun(send(say(threadId, text, id))),
    answer: ({ interrupts }: RunRead, payload?: Wire) => readRun(send(answer(threadId, interrupts, payload))),
    records: () => ledger!.listCalls(scope),
    statuses: async () => (await ledger!.listCalls(scope)).map(({ name, status }) => `${name} ${status}`).sort(),
    history: async () => (await readRun(get(`/conversation?threadId=${threadId}`))).events,
    /** Decides one of this user's calls in the inbox. */
    async review(approved: boolean, { name = 'transfer_funds', as = 'manager', reason = undefined as unknown } = {}) {
      const { waiting } = (await (await get('/approvals', as)).json()) as Wire;
      const { id, digest } = waiting.find((each: Wire) => each.askedBy.id === user && each.call.name === name);
      return async () => assert.equal((await send({ id, digest, approved, reason }, '/approval', as)).status, 200);
    },
  };
}

export function frontOf(ledger: Ledger, options: RemoteAssistantOptions) {
  const errors: Wire[] = [];
  const events: Wire[] = [];
  const assistant = remoteAssistant({ ...options, onError: (error, context) => errors.push({ error, ...context }) });
  const handler = createHandler({ assistant, ledger, identify, onEvent: (event) => events.push(event) });
  return { handler, errors, events, ...visit(handler, ledger) };
}

export const textOf = ({ events }: RunRead): string =>
  events.flatMap(({ type, delta }) => (type === 'TEXT_MESSAGE_CONTENT' ? delta : [])).join('');

export const errorOf = ({ events }: RunRead): string | undefined =>
  events.find(({ type }) => type === 'RUN_ERROR')?.code;
