import { randomId } from '../../model/id.js';
import { isObject, type JsonObject } from '../../model/json/json.js';
import { parseJson } from '../../model/json/parse-json.js';
import { toJson } from '../../model/json/to-json.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { Message, ProposedCall } from '../../model/messages.js';
import { MAX_CALLS } from '../../model/request/limits.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { recordStopped } from '../calls/propose.js';
import { create, newRecord } from '../calls/records.js';
import type { TurnContext } from '../calls/turn-context.js';
import { localized as planLocalized } from '../plans/strings.js';
import type { ProviderEvent } from './provider.js';
import { localized } from './strings.js';

type Fault = Pick<ProposedCall, 'fault' | 'faultNote'>;

const faultOf = (note: LocalizedText): Fault => ({ fault: note.message, faultNote: note });

function readArguments(given: JsonObject | string): Pick<ProposedCall, 'args'> & Fault {
  try {
    const field = 'The arguments';
    const args = toJson(typeof given === 'string' ? parseJson(given.trim() || '{}', { field }) : given, field);
    return isObject(args) ? { args } : { args: {}, ...faultOf(localized('runArgumentsNotObject')) };
  } catch (error) {
    // The parser's details are for the model, and have no translation.
    return { args: {}, ...faultOf({ ...localized('runArgumentsUnreadable'), message: textOfError(error).message }) };
  }
}

/** Ends the rows of calls that were announced and will be in no message. */
export function withdraw(run: TurnContext, calls: readonly ProposedCall[]): void {
  for (const { id } of calls) run.emit({ type: 'outcome', callId: id, status: 'skipped' });
}

/** Withdraws calls and puts them on record, so that no later call takes the id of a row that says it did not run. */
export async function discard(run: TurnContext, calls: readonly ProposedCall[]): Promise<void> {
  const skip = (call: ProposedCall): Promise<unknown> =>
    create(run.ledger, newRecord(run.scope, call, { status: 'skipped' }));
  await (run.signal.aborted ? recordStopped(run, calls) : Promise.all(calls.map(skip)).catch(run.onError));
  withdraw(run, calls);
}

/** Takes an id for a call: a model's own where it is new and plain. Some models number their calls from 0 in every reply. */
export async function freeCallId({ ledger, scope }: TurnContext, taken: Set<string>, wanted = ''): Promise<string> {
  const isFree = /^[\w-]{1,64}$/.test(wanted) && !taken.has(wanted) && !(await ledger.findCall(scope, wanted));
  const id = isFree ? wanted : `call_${randomId().replaceAll('-', '')}`;
  taken.add(id);
  return id;
}

/** Gathers and announces the calls of one reply as it streams. */
export class ReplyCalls {
  readonly whole: ProposedCall[] = [];
  readonly #run: TurnContext;
  readonly #taken: Set<string>;
  /** These two go by the model's own ids. */
  readonly #streaming = new Map<string | undefined, ProposedCall>();
  readonly #ids = new Map<string | undefined, string>();

  constructor(run: TurnContext, earlier: readonly Message[]) {
    this.#run = run;
    this.#taken = new Set(
      earlier.flatMap((message) => (message.role === 'assistant' ? message.calls.map(({ id }) => id) : [])),
    );
  }

  /** The calls whose arguments are still to come. */
  get unfinished(): ProposedCall[] {
    return [...this.#streaming.values()];
  }

  async addPiece({ id: wanted, name, delta }: ProviderEvent & { type: 'call-delta' }): Promise<void> {
    const call = this.#streaming.get(wanted) ?? {
      id: await freeCallId(this.#run, this.#taken, wanted),
      name,
      args: {},
    };
    this.#streaming.set(wanted, call);
    this.#run.emit({ type: 'call', id: call.id, name, delta });
  }

  async add({ id: wanted, name, args, dependsOn }: ProviderEvent & { type: 'call' }): Promise<void> {
    if (this.whole.length === MAX_CALLS) throw new UserFacingError(localized('runTooManyCalls', { limit: MAX_CALLS }));
    const id = this.#streaming.get(wanted)?.id ?? (await freeCallId(this.#run, this.#taken, wanted));
    const call: ProposedCall = { id, name, ...readArguments(args) };
    const stray = dependsOn?.find((other) => !this.#ids.has(other));
    if (stray !== undefined && !call.fault)
      Object.assign(call, faultOf(planLocalized('runUnknownDependency', { id: stray })));
    if (stray === undefined && dependsOn?.length) call.dependsOn = dependsOn.map((other) => this.#ids.get(other)!);
    this.#streaming.delete(wanted);
    this.#ids.set(wanted, id);
    this.whole.push(call);
    this.#run.emit({ type: 'call', id, name, config: call.args });
  }

  discardAll(): Promise<void> {
    return discard(this.#run, [...this.unfinished, ...this.whole]);
  }
}
