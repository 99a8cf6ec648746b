import { valueText } from '../model/bindings.js';
import { copyJson, toJson } from '../model/to-json.js';
import { gateFor } from './checks.js';
import type { CallRecord } from './ledger.js';
import type { Patch } from './records.js';
import { attempt, display, errorBlock, outputBlock } from './results.js';
import { callInfo, expiry, type Batch, type Run } from './run.js';
import type { Confirmation, Question, Tool, ToolResultBlock } from './tool.js';
import { isToolError, messageOf } from './tool-error.js';

/** A call that has passed validation and permission. */
export interface Cleared {
  tool: Tool;
  input: unknown;
}

function succeeded(run: Run, id: string, { tool, input }: Cleared, value: unknown): Patch {
  const output = value === undefined ? undefined : attempt(run, () => toJson(value, `The result of ${tool.name}`));
  const mapped = attempt(run, () => tool.toResult && toJson(tool.toResult(value, id), 'toResult'));
  return {
    status: 'succeeded',
    output,
    display: display(run, () => tool.render?.result?.(value, input), output === undefined ? '' : valueText(output)),
    result: { ...outputBlock(id, output), ...(mapped as Partial<ToolResultBlock> | undefined), tool_use_id: id },
  };
}

function failed(run: Run, id: string, { tool, input }: Cleared, error: unknown): Patch {
  const stopped = run.signal.aborted && (error === run.signal.reason || (error as Error | null)?.name === 'AbortError');
  if (stopped) return { status: 'stopped' };
  if (!isToolError(error)) run.onError(error);
  const message = run.exposeErrors || isToolError(error) ? messageOf(error) : undefined;
  return {
    status: 'failed',
    display: display(run, () => tool.render?.error?.(error, input), message),
    result: errorBlock(id, 'failed', message),
  };
}

/** Calls a handler, and gives what to record: its end, or its question. It never throws. */
export async function invoke(run: Run, batch: Batch, record: CallRecord, cleared: Cleared): Promise<Patch> {
  const { tool, input } = cleared;
  const info = { ...callInfo(run, batch, record.id), ...copyJson(record.ranAs) };
  let question: Question | undefined;
  let live = true;

  const progress = (fraction?: number, text?: string): void => {
    if (!live) return;
    const known = Number.isFinite(fraction) && { progress: Math.min(Math.max(fraction!, 0), 1) };
    const shown = display(run, () => tool.render?.progress?.({ ...known, text }, input), text);
    run.emit({ type: 'outcome', callId: record.id, status: 'running', ...known, ...shown });
  };
  const requestConfirmation = (asked: Question = {}): never => {
    question = toJson({ hint: asked.hint, payload: asked.payload }, 'requestConfirmation') as Question;
    throw new Error('The handler asked for confirmation, and is called again with the answer.');
  };

  let ending: () => Patch;
  try {
    progress();
    const confirmation =
      record.confirmation && (toJson(record.confirmation, 'confirmation') as unknown as Confirmation);
    const value = await tool.handler(input, {
      ...info,
      signal: run.signal,
      progress,
      confirmation,
      requestConfirmation,
    });
    ending = () => succeeded(run, record.id, cleared, value);
  } catch (error) {
    ending = () => failed(run, record.id, cleared, error);
  }
  live = false;
  // The question stands even if the handler caught what ended it.
  if (!question) return ending();

  const { blocked, ui } = await gateFor(tool, input, info, true);
  return {
    status: blocked ? 'blocked' : 'pending',
    round: (record.round ?? 0) + 1,
    deadline: expiry(run),
    ui,
    question,
    confirmation: undefined,
  };
}
