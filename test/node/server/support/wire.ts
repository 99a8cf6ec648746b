import { randomUUID } from 'node:crypto';

// Tests read whatever the wire holds.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Wire = Record<string, any>;

export const say = (threadId: string, content: string, id: string = randomUUID()): Wire => ({
  threadId,
  runId: randomUUID(),
  messages: [{ id, role: 'user', content }],
});

export const answer = (threadId: string, interrupts: Wire[], payload: Wire = { approved: true }): Wire => ({
  threadId,
  runId: randomUUID(),
  messages: [],
  resume: interrupts.map(({ id }) => ({ interruptId: id, status: 'resolved', payload })),
});

export const post = (url: string, body: Wire | string, headers: Record<string, string> = {}): Request =>
  new Request(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-user': 'ann', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });

export interface RunRead {
  events: Wire[];
  interrupts: Wire[];
  /** The status of each call that got a result. */
  statuses: string[];
}

export async function readRun(response: Response | Promise<Response>): Promise<RunRead> {
  const text = await (await response).text();
  if (!(await response).ok) throw new Error(`${(await response).status}: ${text}`);
  const events = [...text.matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json!) as Wire);
  return {
    events,
    interrupts: events.at(-1)?.outcome?.interrupts ?? [],
    statuses: events.filter(({ type }) => type === 'TOOL_CALL_RESULT').map(({ metadata }) => metadata.outcome.status),
  };
}
