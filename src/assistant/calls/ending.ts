// What is recorded of a handler that has returned or thrown.
import { valueText } from '../../model/card/bindings.js';
import type { Json } from '../../model/json/json.js';
import { toJson } from '../../model/json/to-json.js';
import type { ToolResultBlock } from '../../model/messages.js';
import type { Report } from '../../model/request/decision.js';
import { statedEnding } from '../../model/request/stated-ending.js';
import type { Cleared } from '../tools/checks.js';
import { outputOf, type Output } from '../tools/output.js';
import { isToolError, messageOf, OutcomeUnknown } from '../tools/tool-error.js';
import { scrub } from '../tools/typed-secrets.js';
import { CUT_OFF, type Patch } from './records.js';
import { attempt, display, displayOf, errorBlock, outputBlock, textDisplay } from './results.js';
import type { TurnContext } from './turn-context.js';

/** Reports an error, and gives its words if the person and the model may have them. */
function tell(run: TurnContext, error: unknown): string | undefined {
  if (!isToolError(error)) run.onError(error);
  return run.exposeErrors || isToolError(error) ? messageOf(error) : undefined;
}

/** What a handler threw or returned. */
export type HandlerEnding = { error: unknown } | { output?: Json };

/** Reads a result that will not be recorded, so none of the tool's hooks sees it. */
export const plainEnding = (value: unknown): HandlerEnding =>
  value instanceof Error ? { error: value } : { output: outputOf(value, '', { onError() {}, tell: messageOf }).json };

export const statesFailure = (output: Json): boolean => ['failed', 'rejected'].includes(statedEnding(output) ?? '');

/**
 * A handler that returns has succeeded, unless its result says otherwise. A tool's own `is_error` settles it.
 * Bare text, or `false`, may as well report a failure, so it gets the neutral label unless the tool has drawn it as a result.
 */
function judge({ json, partial }: Output, isError: unknown, isDrawn: boolean): Pick<Report, 'status' | 'prose'> {
  if (typeof isError === 'boolean') return { status: isError ? 'failed' : 'succeeded' };
  const isBare = (typeof json === 'string' || json === false) && !isDrawn;
  const stated = statedEnding(json) ?? (partial || isBare ? 'unclear' : 'succeeded');
  if (stated === 'failed' || stated === 'rejected') return { status: 'failed' };
  return { status: 'succeeded', ...(stated !== 'succeeded' && { prose: true }) };
}

export function returned(run: TurnContext, id: string, cleared: Cleared, value: unknown): Patch {
  if (value instanceof Error) return threw(run, id, cleared, value);
  const { tool, input, secrets } = cleared;
  const written = outputOf(value, tool.name, { onError: run.onError, tell: (error) => tell(run, error) });
  const block = attempt(run, () => tool.toResult?.(value, id));
  const mapped = attempt(run, () => block && (toJson(block, 'toResult') as Partial<ToolResultBlock>));
  const output = scrub(written.json, secrets);
  const drawn = displayOf(run, () => tool.render?.result?.(value, input));
  const shown = drawn ?? textDisplay(output === undefined ? '' : valueText(output));
  const { status, ...neutral } = judge(written, mapped?.is_error, Boolean(drawn?.text || drawn?.ui));
  return {
    status,
    output,
    display: { ...scrub(shown, secrets), ...neutral },
    result: {
      ...outputBlock(id, output),
      ...scrub(mapped, secrets),
      ...(status === 'failed' && { is_error: true }),
      tool_use_id: id,
    },
  };
}

export function threw(run: TurnContext, id: string, { tool, input, secrets }: Cleared, error: unknown): Patch {
  const message = scrub(tell(run, error), secrets);
  if (error instanceof OutcomeUnknown) return CUT_OFF;
  const shown = display(run, () => tool.render?.error?.(error, input), message);
  return { status: 'failed', display: scrub(shown, secrets), result: errorBlock(id, 'failed', message) };
}
