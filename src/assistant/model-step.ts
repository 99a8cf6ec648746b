import { randomId } from '../model/id.js';
import { isObject, type Json, type JsonObject } from '../model/json.js';
import { MAX_CALLS } from '../model/limits.js';
import { parseJson } from '../model/parse-json.js';
import { noteOf, Problem } from '../model/problem.js';
import { copyJson, toJson } from '../model/to-json.js';
import { note } from './conversation.words.js';
import { modelEvents } from './model-events.js';
import { noticeOf } from './model-faults.js';
import type { Message, Prompt, ProposedCall, Provider, Shortfall } from './provider.js';
import { specsOf, type Run } from './run.js';

export type Reply = Message & { role: 'assistant' };

/** A reply, and what the model asked to have done with it. */
export interface ModelStep {
  reply: Reply;
  explains: boolean;
  /** Not yet checked. */
  plan?: unknown;
}

function readArguments(given: JsonObject | string): Pick<ProposedCall, 'args' | 'fault'> {
  try {
    const field = 'The arguments';
    const args = toJson(typeof given === 'string' ? parseJson(given.trim() || '{}', { field }) : given, field);
    if (isObject(args)) return { args };
    throw new Problem(note('runArgumentsNotObject'));
  } catch (error) {
    return { args: {}, fault: noteOf(error).message };
  }
}

/** Keeps a model's own call id where it is new and plain. Some models number their calls from 0 in every reply. */
function idMaker(messages: readonly Message[]): (wanted?: string) => string {
  const taken = new Set(
    messages.flatMap((message) => (message.role === 'assistant' ? message.calls.map(({ id }) => id) : [])),
  );
  return (wanted = '') => {
    const id = /^[\w-]{1,64}$/.test(wanted) && !taken.has(wanted) ? wanted : `call_${randomId().replaceAll('-', '')}`;
    taken.add(id);
    return id;
  };
}

/** Gets one reply from the model, and streams it on. Nothing is recorded or run. */
export async function askModel(
  run: Run,
  provider: Provider,
  { messages, hasSelection }: Pick<Prompt, 'messages' | 'hasSelection'>,
): Promise<ModelStep> {
  const id = randomId();
  const tools = [...specsOf(run), ...(run.pageTools ?? []).filter(({ name }) => !run.tools.has(name))];
  const newId = idMaker(messages);
  const streaming = new Map<string | undefined, string>();
  const complete = new Map<string | undefined, string>();
  const open = new Set<string>();
  const calls: ProposedCall[] = [];
  let text = '';
  let memo: Json | undefined;
  let part = 0;
  let explains = false;
  let plan: unknown;
  let shortfall: Shortfall | undefined;

  const closeTexts = (): void => {
    for (const textId of open) run.emit({ type: 'text-end', id: textId });
    if (open.size) part++;
    open.clear();
  };

  try {
    // Copies, so that a provider cannot change the frozen context or the tools on offer.
    const prompt = { ...copyJson({ messages, tools }), hasSelection, signal: run.signal };
    for await (const event of modelEvents(provider, prompt, run)) {
      run.signal.throwIfAborted();
      if (event.type === 'memo') {
        memo = event.memo;
      } else if (event.type === 'incomplete') {
        shortfall = event.reason;
      } else if (event.type === 'explain') {
        explains = true;
      } else if (event.type === 'plan') {
        plan = event.plan;
      } else if (event.type === 'call-delta') {
        closeTexts();
        if (!streaming.has(event.id)) streaming.set(event.id, newId(event.id));
        run.emit({ type: 'call', id: streaming.get(event.id)!, name: event.name, delta: event.delta });
      } else if (event.type === 'call') {
        closeTexts();
        if (calls.length === MAX_CALLS) throw new Problem(note('runTooManyCalls', { limit: MAX_CALLS }));
        const call: ProposedCall = {
          id: streaming.get(event.id) ?? newId(event.id),
          name: event.name,
          ...readArguments(event.args),
        };
        const stray = event.dependsOn?.find((other) => !complete.has(other));
        if (stray !== undefined) call.fault ??= note('runUnknownDependency', { id: stray }).message;
        else if (event.dependsOn?.length) call.dependsOn = event.dependsOn.map((other) => complete.get(other)!);
        streaming.delete(event.id);
        complete.set(event.id, call.id);
        calls.push(call);
        run.emit({ type: 'call', id: call.id, name: call.name, config: call.args });
      } else if (event.delta) {
        if (!open.has(`${id}-${event.type}-${part}`)) closeTexts();
        const textId = `${id}-${event.type}-${part}`;
        open.add(textId);
        if (event.type === 'text') text += event.delta;
        run.emit({ type: event.type, id: textId, delta: event.delta });
      }
    }
    run.signal.throwIfAborted();
    if (streaming.size) shortfall ??= 'other';
    // The calls that are whole may be half of what the model meant to do.
    if (shortfall) for (const call of calls) streaming.set(call.id, call.id);
    else if (typeof plan === 'string') plan = parseJson(plan, { field: 'plan' });
  } catch (error) {
    for (const call of calls) streaming.set(call.id, call.id);
    throw error;
  } finally {
    closeTexts();
    for (const callId of streaming.values()) run.emit({ type: 'outcome', callId, status: 'skipped' });
  }
  // After its calls, a script may have nothing to add.
  const isSilent = !text.trim() && !calls.length && !explains && plan === undefined;
  if (isSilent && messages.at(-1)?.role === 'user') shortfall ??= 'empty';
  if (shortfall) {
    const notice = noticeOf(shortfall);
    run.emit({ type: 'error', ...notice });
    return { reply: { role: 'assistant', id, text, calls: [], notice }, explains: false };
  }
  return { reply: { role: 'assistant', id, text, calls, ...(memo !== undefined && { memo }) }, explains, plan };
}
