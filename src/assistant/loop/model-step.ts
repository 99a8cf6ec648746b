import { randomId } from '../../model/id.js';
import type { Json } from '../../model/json/json.js';
import { parseJson } from '../../model/json/parse-json.js';
import { copyJson } from '../../model/json/to-json.js';
import type { Extra, Message } from '../../model/messages.js';
import { specsOf, type TurnContext } from '../calls/turn-context.js';
import { nameBehind, withAliases } from '../tools/aliases.js';
import { copyMessages } from './copy-messages.js';
import { latestMessages } from './history-limit.js';
import { modelEvents } from './model-events.js';
import { noticeOf } from './model-faults.js';
import type { Prompt, Provider, Shortfall } from './provider.js';
import { ReplyCalls } from './reply-calls.js';

export type Reply = Message & { role: 'assistant' };

/** A provider, and how many of the latest messages it gets. */
export interface Model {
  provider: Provider;
  historyLimit: number;
}

/** A reply, and what the model asked to have done with it. */
export interface ModelStep {
  reply: Reply;
  explains: boolean;
  /** Not yet checked. */
  plan?: unknown;
}

/** Gets one reply from the model, and streams it on. Nothing runs. */
export async function askModel(
  run: TurnContext,
  { provider, historyLimit }: Model,
  { messages, hasSelection }: Pick<Prompt, 'messages' | 'hasSelection'>,
): Promise<ModelStep> {
  const id = randomId();
  const tools = [
    ...specsOf(run),
    ...(run.pageTools ?? []).filter(({ name }) => !run.tools.has(nameBehind(run.tools, name))),
  ];
  const calls = new ReplyCalls(run, messages);
  const open = new Set<string>();
  const extras: Extra[] = [];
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
    const prompt = {
      ...run.scope,
      messages: withAliases(run.tools, copyMessages(latestMessages(messages, historyLimit))),
      tools: copyJson(tools),
      hasSelection,
      signal: run.signal,
    };
    for await (const event of modelEvents(provider, prompt, run)) {
      run.signal.throwIfAborted();
      if (event.type === 'usage') {
        run.onUsage?.(event.usage);
      } else if (event.type === 'memo') {
        memo = event.memo;
      } else if (event.type === 'incomplete') {
        shortfall = event.reason;
      } else if (event.type === 'explain') {
        explains = true;
      } else if (event.type === 'plan') {
        plan = event.plan;
      } else if (event.type === 'source' || event.type === 'file') {
        extras.push(event);
        run.emit(event);
      } else if (event.type === 'call-delta') {
        closeTexts();
        await calls.addPiece({ ...event, name: nameBehind(run.tools, event.name) });
      } else if (event.type === 'call') {
        closeTexts();
        await calls.add({ ...event, name: nameBehind(run.tools, event.name) });
      } else if (event.delta) {
        if (!open.has(`${id}-${event.type}-${part}`)) closeTexts();
        const textId = `${id}-${event.type}-${part}`;
        open.add(textId);
        if (event.type === 'text') text += event.delta;
        run.emit({ type: event.type, id: textId, delta: event.delta });
      }
    }
    run.signal.throwIfAborted();
    if (calls.unfinished.length) shortfall ??= 'other';
    if (!shortfall && typeof plan === 'string') plan = parseJson(plan, { field: 'plan' });
  } catch (error) {
    await calls.discardAll();
    throw error;
  } finally {
    closeTexts();
  }

  const reply: Reply = { role: 'assistant', id, text, calls: calls.whole, ...(extras.length > 0 && { extras }) };
  const isSilent =
    !text.trim() &&
    !extras.some(({ type }) => type === 'file') &&
    !reply.calls.length &&
    !explains &&
    plan === undefined;
  // After its calls, a script may have nothing to add.
  if (isSilent && messages.at(-1)?.role === 'user') shortfall ??= 'empty';
  if (!shortfall) return { reply: { ...reply, ...(memo !== undefined && { memo }) }, explains, plan };

  // The calls that are whole may be half of what the model meant to do.
  await calls.discardAll();
  const notice = noticeOf(shortfall);
  run.emit({ type: 'error', ...notice });
  return { reply: { ...reply, calls: [], notice }, explains: false };
}
