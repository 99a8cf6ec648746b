import { equal, type JsonObject } from '../../model/json/json.js';
import type { Message } from '../../model/messages.js';
import type { Report } from '../../model/request/decision.js';
import type { Call, CheckedRequest } from '../../model/request/request.js';
import { isActive, isLastWord } from '../../model/request/status.js';
import type { TransportEvent } from '../../model/transport.js';
import type { CallRecord } from '../calls/ledger.js';
import { outcomeOf } from '../calls/results.js';
import { forCall, type TurnContext } from '../calls/turn-context.js';
import type { RecentMessages } from '../loop/recent-messages.js';
import { freeCallId } from '../loop/reply-calls.js';
import type { Rule } from '../tools/rules.js';
import { callsOf, type AgentCall } from './pause.js';
import { recordNews, recordUnasked } from './record-report.js';
import type { AgentReply } from './reply.js';

/** A call that an exchange may hear of. One that was not asked about has no record until it ends. */
export interface Followed {
  call: AgentCall;
  record?: CallRecord;
  isStreaming?: boolean;
  /** The agent's latest word that it is at work on it. */
  progress?: Report;
}

const isOver = ({ record }: Followed): boolean => !!record && record.status !== 'running';

const isSame = ({ call, record }: Followed, name: string, config?: JsonObject): boolean =>
  call.name === name && (!config || equal(call.args, config) || equal(record?.args, config));

/** Follows the calls of one exchange: it gives them our ids, passes on their news, and records their ends. */
export class AgentCalls {
  readonly #run: TurnContext;
  readonly #rules: ReadonlyMap<string, Rule>;
  readonly #reply: AgentReply;
  readonly #recent: RecentMessages;
  readonly #taken: Set<string>;
  readonly #followed: Followed[];

  constructor(
    run: TurnContext,
    { rules, recent }: { rules: ReadonlyMap<string, Rule>; recent: RecentMessages },
    reply: AgentReply,
    followed: Followed[],
  ) {
    this.#run = run;
    this.#rules = rules;
    this.#reply = reply;
    this.#recent = recent;
    this.#followed = followed;
    const earlier = recent.list.flatMap(callsOf);
    this.#taken = new Set([...earlier, ...followed.map(({ call }) => call)].map(({ id }) => id));
    for (const { call, record } of followed) if (!record) reply.addCall(call);
  }

  isOnRecord({ id }: AgentCall): boolean {
    return this.#followed.some(({ call, record }) => call.id === id && record);
  }

  async announce({
    id: agentId,
    name,
    config,
    delta,
    title,
    formats,
  }: TransportEvent & { type: 'call' }): Promise<void> {
    let known = this.#find(agentId);
    // Some models number their calls anew in each step.
    if (known && isOver(known) && !isSame(known, name, config)) known = undefined;
    if (known && (known.record || (!known.isStreaming && isSame(known, name, config)))) return;
    const followed = known ?? (await this.#follow(agentId, name));
    Object.assign(followed.call, { name, args: config ?? {} });
    followed.isStreaming = !config;
    this.#run.emit({ type: 'call', id: followed.call.id, name, config, delta, title, formats });
  }

  async report({
    type: _type,
    callId,
    key,
    elsewhere,
    ...report
  }: TransportEvent & { type: 'outcome' }): Promise<void> {
    const followed =
      callId === undefined
        ? this.#followed.find(({ call }) => key !== undefined && call.asked?.key === key)
        : (this.#find(callId) ?? (await this.#recall(callId)));
    if (!followed) return;
    // What ran was approved round this server, with arguments of its own.
    if (elsewhere) {
      const error = new Error(`A call of ${followed.call.name} was decided at the agent itself.`);
      this.#run.onError(Object.assign(error, { code: 'decidedElsewhere' }));
    }
    if (isLastWord(report)) return this.#end(followed, report);
    if (!isActive(report)) return;
    if (report.status === 'running') followed.progress = report;
    if (!isOver(followed)) this.#run.emit({ type: 'outcome', callId: followed.call.id, ...report });
  }

  /** Whether a request only asks again about calls that have just succeeded. */
  isReplay({ calls }: CheckedRequest): boolean {
    const hasSucceeded = ({ id, name, config, payload }: Call): boolean => {
      const known = this.#find(id);
      const isSameQuestion = !!known?.call.asked && equal(known.call.asked.payload, payload);
      return isSameQuestion && known.record?.status === 'succeeded' && isSame(known, name, config);
    };
    return calls.length > 0 && calls.every(hasSucceeded);
  }

  /** Takes the calls of a request out of those that are followed, and gives them as the calls of a pause. */
  async takeAsked({ calls }: CheckedRequest, runsEdits: boolean): Promise<AgentCall[]> {
    const taken: AgentCall[] = [];
    for (const { id: agentId, name, config: args = {}, ...said } of calls) {
      const known = this.#find(agentId);
      // An approved call that asks again has a card and a record for each question.
      if (known?.record?.status === 'running') await this.#end(known, { status: 'confirmed' });
      const followed = known && !known.record ? known : await this.#follow(agentId, name);
      const { id } = followed.call;
      if (followed.isStreaming) this.#run.emit({ type: 'call', id, name, config: args });
      this.#followed.splice(this.#followed.indexOf(followed), 1);
      taken.push({ id, agentId, name, args, asked: { ...said, ...(!runsEdits && { editable: false }) } });
    }
    const idOf = (key: string): string[] => taken.filter(({ asked }) => asked!.key === key).map(({ id }) => id);
    for (const call of taken) {
      const needs = [...(call.asked!.dependsOn ?? [])].flatMap(idOf);
      if (needs.length) call.dependsOn = needs;
    }
    return taken;
  }

  /**
   * Ends the calls of which no more will be heard. While the agent is paused, those that it has not begun wait with it,
   * and are given back.
   */
  async close({ isPaused, ending }: { isPaused: boolean; ending: Report }): Promise<AgentCall[]> {
    const heldBack: AgentCall[] = [];
    for (const followed of this.#followed) {
      const { call, record, progress, isStreaming } = followed;
      if (isOver(followed) && !(progress && record!.status === 'declined')) continue;
      // An agent that says that its work goes on has taken the call, and may never say more.
      if (progress?.prose) await this.#end(followed, { ...progress, status: 'confirmed' });
      else if (isPaused && !record && !progress && !isStreaming) heldBack.push(call);
      else await this.#end(followed, ending);
    }
    return heldBack;
  }

  #find(agentId: string | undefined): Followed | undefined {
    return this.#followed.findLast(({ call }) => agentId !== undefined && call.agentId === agentId);
  }

  /** A call of an earlier exchange, whose result may come late. */
  async #recall(agentId: string): Promise<Followed | undefined> {
    const among = (messages: readonly Message[]): AgentCall | undefined =>
      messages.flatMap(callsOf).findLast((each) => each.agentId === agentId);
    const call = among(this.#recent.list) ?? among(await this.#recent.all());
    const record = call && (await this.#run.ledger.findCall(this.#run.scope, call.id));
    return record && { call, record };
  }

  async #follow(agentId: string | undefined, name: string): Promise<Followed> {
    const id = await freeCallId(this.#run, this.#taken, agentId);
    const followed = { call: { id, agentId, name, args: {} }, isStreaming: true };
    this.#followed.push(followed);
    this.#reply.addCall(followed.call);
    return followed;
  }

  async #end(followed: Followed, report: Report): Promise<void> {
    const { call, record, progress } = followed;
    const run = forCall(this.#run, call.id);
    followed.record = record
      ? await recordNews(run, record, report, !!progress || report.status === 'succeeded')
      : await recordUnasked(run, call, report, this.#rules.get(call.name));
    followed.progress = undefined;
    // A client takes a call's first ending for good, and the agent may yet say that a declined call ran.
    if (followed.record !== record) run.emit(outcomeOf(followed.record));
  }
}
