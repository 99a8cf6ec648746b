import type { Report } from '../model/request/decision.js';
import { equal, type JsonObject } from '../model/json/json.js';
import type { LocalizedText } from '../model/localized-text.js';
import type { ToolCall } from '../model/request/request.js';
import type { EarlyEnding } from './early-endings.js';
import type { Events } from './sse.js';
import type { TypedSecrets } from './secrets/typed-secrets.js';
import { localized } from './strings.js';

/** A call whose arguments have all come. */
export interface WholeCall {
  id: string;
  name: string;
  config: JsonObject;
}

/** The calls that wait for a result under one id, each with the id of its own row, and the results so far. */
interface Group {
  calls: WholeCall[];
  reports: Report[];
}

const isSame = (a: WholeCall, b: WholeCall): boolean => a.name === b.name && equal(a.config, b.config);

/** Watches one response for calls that must not be confirmed or run: those cut short, and those that share an id. */
export class CallCheck {
  readonly #groups = new Map<string, Group>();
  /** Why a call is barred, by its id. */
  readonly #doubts = new Map<string, LocalizedText>();
  /** The call that each pause is about. */
  readonly #pauses = new Map<string, string>();
  readonly #notices = new Map<string, LocalizedText>();
  readonly #secrets: TypedSecrets | undefined;

  /** `secrets` are those of a decision, for a backend that needs the arguments again if it asks again. */
  constructor(secrets?: TypedSecrets) {
    this.#secrets = secrets;
  }

  /** Notes a call, and gives it the id of its row. The same call again is a repeat, unless it is known to be another. */
  admit(call: WholeCall, isAnother = false): WholeCall {
    const { id } = call;
    const group = this.#groups.get(id) ?? { calls: [], reports: [] };
    this.#groups.set(id, group);
    const { calls } = group;
    const repeated = isAnother ? undefined : calls.find((known) => isSame(known, call));
    if (repeated) return repeated;
    calls.push(calls.length > 0 ? { ...call, id: `${id}#${calls.length + 1}` } : call);
    return calls.at(-1)!;
  }

  /** Notes a pause. One answer would decide all the calls whose pauses share an id. */
  admitPause(pauseId: string, callId: string): void {
    const other = this.#pauses.get(pauseId) ?? callId;
    this.#pauses.set(pauseId, callId);
    if (other !== callId) for (const id of [other, callId]) this.bar(id, localized('callsShareId'));
  }

  /** Notes that the model's answer ended early. A provider may hand on a call that lacks some arguments, or all. */
  endEarly({ note: why, isCertain }: EarlyEnding): void {
    this.tell(why);
    for (const [id, { calls }] of this.#groups) {
      const { name, config } = calls.at(-1)!;
      if (isCertain || equal(config, {})) this.bar(id, localized('callCutShort', { name }));
    }
  }

  bar(id: string, why: LocalizedText): void {
    this.#doubts.set(id, why);
  }

  /** Adds a notice for the end of the response. */
  tell(notice: LocalizedText): void {
    this.#notices.set(notice.message, notice);
  }

  /** Whether a call may run. If not, the person is told why. */
  allows(id: string): boolean {
    const doubt = this.isShared(id) ? localized('callsShareId') : this.#doubts.get(id);
    if (doubt) this.tell(doubt);
    return !doubt;
  }

  /** The calls for a card, with those blocked that may not run. Where calls share an id, it shows them all. */
  review(tools: ToolCall[]): ToolCall[] {
    return tools.flatMap((tool) => {
      const { id = '', name } = tool;
      const config = this.#secrets?.maskedArguments(id, tool.config) as JsonObject | undefined;
      if (config) this.bar(id, localized('secretAskedAgain', { name }));
      if (this.allows(id)) return tool;
      const shown: ToolCall[] = this.isShared(id)
        ? this.#groups.get(id)!.calls
        : [{ ...tool, config: config ?? tool.config }];
      return shown.map((call) => ({ ...call, blocked: true }));
    });
  }

  /** The outcomes that a result gives. Results under a shared id could belong to either call, so they must all agree. */
  *settle(id: string, report: Report): Events {
    const group = this.#groups.get(id);
    if (!group || group.calls.length === 1) {
      this.withdraw(id);
      return yield { type: 'outcome', callId: id, ...report };
    }
    const { calls, reports } = group;
    if (reports.push(report) < calls.length) return;
    this.#groups.delete(id);
    const agree = reports.every(({ status }) => status === report.status);
    if (!agree) this.tell(localized('callsShareId'));
    const shared = {
      status: agree ? report.status : 'unknown',
      text: reports.flatMap(({ text }) => text ?? []).join('\n'),
      prose: reports.some(({ prose }) => prose),
    };
    for (const call of calls) yield { type: 'outcome', callId: call.id, ...shared };
  }

  /** Whether calls that share this id still wait for their results. */
  isShared(id: string): boolean {
    return this.countOf(id) > 1;
  }

  countOf(id: string): number {
    return this.#groups.get(id)?.calls.length ?? 0;
  }

  /** Forgets a call that the server has ended or taken back. Its id is then free again. */
  withdraw(id: string): void {
    for (const open of [this.#groups, this.#doubts]) open.delete(id);
  }

  /** Tells what the person should know of this response. */
  *notices(): Events {
    for (const id of this.#groups.keys()) if (this.isShared(id)) this.tell(localized('callsShareId'));
    for (const notice of this.#notices.values()) yield { type: 'error', ...notice };
  }
}
