import { valueText } from '../../model/card/bindings.js';
import type { CardInput } from '../../model/card/card.js';
import { liftFiles } from '../../model/embedded-files.js';
import { equal, stringify, type Json } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import type { CallResult, ToolResultBlock } from '../../model/messages.js';
import type { CallStatus, Report } from '../../model/request/decision.js';
import type { Display } from '../tools/tool.js';
import { approvalEnding, approvalReport, approverOf } from './approval-news.js';
import type { OutcomeEvent } from './events.js';
import type { CallRecord } from './ledger.js';
import type { TurnContext } from './turn-context.js';
import { shownEndingOf, wentOnEnding } from './went-on.js';

/** What the model hears of a call that gave no output. */
const ENDINGS: Partial<Record<CallStatus, string>> = {
  failed: 'The call failed.',
  declined: 'The call was declined and did not run. Do not try it again unless asked to.',
  expired: 'The person did not answer in time. The call did not run.',
  stopped: 'The call was stopped before it finished.',
  skipped: 'The call did not run.',
  unknown: 'The outcome is unknown. Do not try the call again; ask the person to check.',
};

/** Runs code whose failure must not change what is recorded of a call. */
export function attempt<T>({ onError }: Pick<TurnContext, 'onError'>, work: () => T): T | undefined {
  try {
    const result = work();
    // A hook that was written as async must not bring the process down.
    if (result instanceof Promise) result.catch(onError);
    return result;
  } catch (error) {
    onError(error);
    return undefined;
  }
}

type Displayed = Pick<Report, 'text' | 'ui'>;

export const textDisplay = (text: string | undefined): Displayed => (text ? { text } : {});

/** What a hook shows, or nothing where there is no hook or it throws. */
export function displayOf(run: TurnContext, hook: () => Display | undefined): Displayed | undefined {
  const given = attempt(run, hook);
  const shown: unknown = given === undefined ? undefined : attempt(run, () => toJson(given, 'render'));
  if (shown === undefined) return undefined;
  if (shown === null) return {};
  // A card is checked when it is drawn.
  return typeof shown === 'object' ? { ui: shown as CardInput } : { text: valueText(shown as Json) };
}

/** What a hook shows. Where there is no hook, or it throws, that is `text`. */
export function display(run: TurnContext, hook: () => Display | undefined, text?: string): Displayed {
  return displayOf(run, hook) ?? textDisplay(text);
}

export function outputBlock(id: string, output: Json | undefined): ToolResultBlock {
  return { type: 'tool_result', tool_use_id: id, content: output === undefined ? 'Done.' : valueText(output) };
}

export function errorBlock(id: string, status: CallStatus, detail?: string): ToolResultBlock {
  const content = [ENDINGS[status], detail].filter(Boolean).join(' ');
  return { type: 'tool_result', tool_use_id: id, content, is_error: true };
}

/** Whether an error is the block of a call that is `unknown`. A page sends its own tool's end as no more than that text. */
export const saysUnknown = (content: Json): boolean =>
  typeof content === 'string' && content.split('\n').some((line) => line.startsWith(ENDINGS.unknown!));

/** How a finished call ended, for the model. */
export function resultOf(record: CallRecord): CallResult {
  const { id, name, status, args, proposed, output, result } = record;
  const usual =
    result ?? (status === 'succeeded' ? outputBlock(id, output) : errorBlock(id, status, record.display?.text));
  const content = approvalEnding(record) ?? wentOnEnding(record);
  const approvedBy = approverOf(record);
  return {
    ...{ name, status, args, edited: !equal(args, proposed), ...(output !== undefined && { output }) },
    block: content ? { ...usual, content } : usual,
    ...(approvedBy && { approvedBy }),
  };
}

/** A file's bytes would fill the model's context with text that it cannot read, so the file is only named. */
function withoutBytes(result: string): string {
  const { text, files } = liftFiles(result);
  const notes = files.map(({ mediaType }) => `(The result held a file, which is left out here: ${mediaType}.)`);
  return [text, ...notes].filter(Boolean).join('\n');
}

/** A result as text. The model proposed other arguments than ran, so it is told of an edit. */
export function resultText({ block, edited, args, approvedBy }: CallResult): string {
  const approved = approvedBy ? `This call waited for approval, which ${stringify(approvedBy)} has since given.\n` : '';
  const text = approved + withoutBytes(valueText(block.content));
  return edited ? `The person changed the arguments to ${stringify(args)}.\n${text}` : text;
}

/** The output that a hook has drawn over. A browser is sent the model's block, so what `toResult` keeps out of that stays out. */
function dataOf({ status, output, block: { content } }: CallResult, shown?: string): Pick<Report, 'data'> {
  if (status !== 'succeeded' || output === undefined || !content || content === shown) return {};
  return content === valueText(output) ? { data: liftFiles(content).text } : {};
}

/** A call that has had a card since, for a question, did not run unasked. */
export const grantReport = ({ grantedBy, round }: CallRecord): Pick<Report, 'granted'> =>
  grantedBy && !round ? { granted: true } : {};

export function outcomeOf(record: CallRecord): OutcomeEvent {
  const { id: callId, status } = record;
  const shown = shownEndingOf(record);
  const result = resultOf(record);
  const report = {
    status,
    ...shown,
    ...dataOf(result, shown?.text),
    ...approvalReport(record),
    ...grantReport(record),
  };
  return { type: 'outcome', callId, ...report, result: result.block };
}
