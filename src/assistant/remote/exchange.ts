// One request to an agent, and all that comes of it.
import { randomId } from '../../model/id.js';
import { stringify } from '../../model/json/json.js';
import { asOutcome, type LocalizedText } from '../../model/localized-text.js';
import type { Message } from '../../model/messages.js';
import { checkRequest } from '../../model/request/check-request.js';
import type { Report } from '../../model/request/decision.js';
import type { TransportEvent, Turn } from '../../model/transport.js';
import { isRefusal, textOfError } from '../../model/user-facing-error.js';
import type { TurnContext } from '../calls/turn-context.js';
import { localized as runNote } from '../shared/strings.js';
import { AgentCalls, type Followed } from './agent-calls.js';
import type { Link } from './link.js';
import { callsOf, memoOf } from './pause.js';
import { Reply } from './reply.js';
import { localized } from './strings.js';
import { untilSilent } from './until-silent.js';
import { turnParts } from './upstream-turn.js';

export interface Exchange {
  start(turn: Turn): AsyncIterable<TransportEvent>;
  /** The position of the person's message, where it sends one. */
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
  failure?: LocalizedText;
  /** The agent turned the request away, so nothing ran. */
  refused?: boolean;
}

/** A fault in reaching the agent is the host's to mend, and may name its address or its keys. */
function tell(run: TurnContext, error: unknown): LocalizedText {
  if (error === run.signal.reason) return runNote('runCutOff');
  run.onError(error);
  const note = textOfError(error);
  return note.code && !/^(http|header|option|streamMissing|conversationGone)/.test(note.code)
    ? note
    : localized('runAgentFailed');
}

/** It rejects only where the ledger fails. Every call that it followed has ended by then, or waits with a new pause. */
export async function exchange(
  link: Link,
  { start, question, followed = [], signal }: Exchange,
): Promise<ExchangeEnding> {
  const { run, transport, rules, state, messages, pacing } = link;
  const reply = new Reply(run);
  const calls = new AgentCalls(run, { rules, earlier: messages.flatMap(callsOf) }, reply, followed);
  let asked: (TransportEvent & { type: 'request' }) | undefined;
  let size = 0;
  let failure: LocalizedText | undefined;
  let refused = false;

  async function take(event: TransportEvent): Promise<void> {
    if (event.type === 'request') asked = event;
    else if (event.type === 'outcome') await calls.report(event);
    else if (event.type === 'call') {
      if (question !== undefined && state.value.actedOn !== question) state.set({ actedOn: question });
      await calls.announce(event);
    } else if (event.type !== 'on-record' && event.type !== 'page-call') reply.add(event);
  }

  try {
    const parts = turnParts(link, question);
    for await (const event of untilSilent(link.timeout, signal, (contact) => start({ ...parts, ...contact }))) {
      size +=
        'delta' in event ? (event.delta?.length ?? 0) + 1 : event.type === 'text-end' ? 1 : stringify(event).length / 8;
      pacing?.checkSize(size);
      const { actedOn } = state.value;
      await take(event);
      if (state.value.actedOn !== actedOn) await state.store();
      await pacing?.room();
    }
  } catch (error) {
    failure = tell(run, error);
    refused = isRefusal(error) && size === 0;
  }
  reply.close();

  const request = asked && checkRequest(asked.request);
  const isPaused = !!request && !calls.isReplay(request);
  const runsEdits = { ...transport.capabilities, ...asked?.capabilities }.edits;
  const pausedOn = isPaused ? await calls.takeAsked(request, runsEdits === true) : [];
  if (request?.problem) reply.add({ type: 'error', ...request.problem });
  const ending: Report = { status: refused ? 'skipped' : 'unknown', ...(failure && asOutcome(failure)) };
  const heldBack = await calls.close({ isPaused, ending });

  const said: Message[] = reply.messagesWith((call) => calls.isOnRecord(call));
  if (isPaused) {
    const { calls: _calls, ...about } = request;
    said.push({
      role: 'assistant',
      id: randomId(),
      text: '',
      calls: pausedOn,
      memo: memoOf({ request: about, heldBack }),
    });
  }
  return { messages: said, isPaused, failure, refused };
}
