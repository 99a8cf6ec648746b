// One JSON object a line, on standard output. No line holds arguments, results, message text or a token.
import type { ErrorContext } from '../../server.js';

const MAX_CAUSES = 4;

export function log(level: 'info' | 'warn' | 'error', entry: { type: string } & Record<string, unknown>): void {
  console.log(JSON.stringify({ time: new Date().toISOString(), level, ...entry }));
}

/** Listens to a handler's events. */
export const logEvent = (event: { type: string }): void => log('info', { ...event });

/** A name or a code, as opposed to a sentence. */
const labelOf = (value: unknown): unknown =>
  typeof value === 'number' || (typeof value === 'string' && /^[\w.-]{1,60}$/.test(value)) ? value : undefined;

/** The file and line that threw. The stack starts with the message, whose lines may look like frames. */
function placeOf({ stack = '', message }: Error): string | undefined {
  const start = stack.indexOf(message);
  return start < 0
    ? undefined
    : /^ +at .*?([\w.-]+\/[\w.-]+:\d+):\d+\)?$/m.exec(stack.slice(start + message.length))?.[1];
}

/** An error without its message, in which a model, a tool or a database may quote what it was sent. */
function describe(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const { code, note, tool, rule, status, statusCode, cause, lastError } = error as Error & Record<string, unknown>;
  const inner = cause ?? lastError;
  return {
    name: labelOf(error.name),
    code: labelOf(code ?? (note as { code?: unknown } | undefined)?.code),
    status: labelOf(statusCode ?? status),
    tool: labelOf(tool),
    rule: labelOf(rule),
    at: placeOf(error),
    ...(process.env.LOG_ERROR_MESSAGES === '1' && { message: error.message }),
    ...(inner !== undefined && depth < MAX_CAUSES && { cause: describe(inner, depth + 1) }),
  };
}

/** An assistant's `onError`. */
export function logError(error: unknown, { user, conversationId, callId }: Partial<ErrorContext> = {}): void {
  const about = { user: user || undefined, conversationId: conversationId || undefined, callId };
  log('error', { type: 'error', ...about, error: describe(error) });
}
