// One request to an agent, and all that comes of it.
import { randomId } from '../../model/id.js';
import { asOutcome } from '../../model/localized-text.js';
import type { Message } from '../../model/messages.js';
import { checkRequest } from '../../model/request/check-request.js';
import type { Report } from '../../model/request/decision.js';
import type { TransportEvent, Turn } from '../../model/transport.js';
import { AgentCalls, type Followed } from './agent-calls.js';
import { failureOf, type AgentFailure } from './failure.js';
import type { Link } from './link.js';
import { memoOf } from './pause.js';
import { AgentReply } from './reply.js';
import { untilSilent } from './until-silent.js';
import { turnParts } from './upstream-turn.js';

export interface AgentRequest {
  start(turn: Turn): AsyncIterable<TransportEvent>;
  /** The index of the person's message among the recent ones, where it sends one. */
  question?: number;
  /** The calls that it decides, and those that waited with them. */
  followed?: Followed[];
  /** Cuts it short. */
  signal?: AbortSignal;
}

export interface ExchangeEnding {
  /** What to store. Where the agent has paused, that is the last. */
  messages: Message[];
  isPaused: boolean;
  failure?: AgentFailure;
}

/** About how many characters an event adds to a reply. Even the smallest counts, so that endless empty ones end too. */
function sizeOf(event: TransportEvent): number {
  // The transport limits each result and file, and several large ones are no runaway.
  return 'delta' in event && event.delta ? event.delta.length : 8;
}

/** It rejects only where the ledger fails. Every call that it followed has ended by then, or waits with a new pause. */
export async function exchange(
  link: Link,
  { start, question, followed = [], signal }: AgentRequest,
): Promise<ExchangeEnding> {
  const { run, transport, rules, recent, pacing } = link;
  const reply = new AgentReply(run);
  const calls = new AgentCalls(run, { rules, recent }, reply, followed);
  let asked: (TransportEvent & { type: 'request' }) | undefined;
  let size = 0;
  let hasResponded = false;
  let failure: AgentFailure | undefined;

  async function take(event: TransportEvent): Promise<void> {
    if (event.type === 'request') asked = event;
    else if (event.type === 'outcome') await calls.report(event);
    else if (event.type === 'call') await calls.announce(event);
    else if (event.type !== 'on-record' && event.type !== 'page-call') reply.add(event);
  }

  const begin = (contact: Pick<Turn, 'signal' | 'keepAlive'>): AsyncIterable<TransportEvent> =>
    start({
      ...turnParts(link, question),
      signal: contact.signal,
      keepAlive() {
        hasResponded = true;
        contact.keepAlive();
      },
    });

  try {
    for await (const event of untilSilent(link.timeout, signal, begin)) {
      size += sizeOf(event);
      pacing?.checkSize(size);
      await take(event);
      await pacing?.room();
    }
  } catch (error) {
    failure = failureOf(run, error, { response: hasResponded, event: size > 0 });
  }
  reply.close();

  const request = asked && checkRequest(asked.request);
  const isPaused = !!request && !calls.isReplay(request);
  const { edits = false, reasons = false } = { ...transport.capabilities, ...asked?.capabilities };
  const pausedOn = isPaused ? await calls.takeAsked(request, edits) : [];
  if (request?.problem) reply.add({ type: 'error', ...request.problem });
  const ending: Report = {
    status: failure?.kind === 'refused' ? 'skipped' : 'unknown',
    ...(failure && asOutcome(failure.note)),
  };
  const heldBack = await calls.close({ isPaused, ending });

  const said: Message[] = reply.messagesWith((call) => calls.isOnRecord(call));
  if (isPaused) {
    const { calls: _calls, ...about } = request;
    said.push({
      role: 'assistant',
      id: randomId(),
      text: '',
      calls: pausedOn,
      memo: memoOf({ request: about, heldBack, takesReasons: reasons }),
    });
  }
  return { messages: said, isPaused, failure };
}
