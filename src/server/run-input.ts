import * as z from 'zod/mini';
import type { BatchDecision } from '../assistant/calls/decide.js';
import type { Command } from '../assistant/engine.js';
import { check, cleaned, jsonObject, matching, withoutNulls } from '../model/check.js';
import type { FileLimits } from '../model/files.js';
import { isObject, valueAt, type Json } from '../model/json/json.js';
import { parseJson } from '../model/json/parse-json.js';
import { toJson } from '../model/json/to-json.js';
import type { Incoming } from '../model/messages.js';
import { MAX_CALLS } from '../model/request/limits.js';
import { localized as modelNote } from '../model/strings.js';
import type { ChatMessage, PageToolResult, PageToolSpec } from '../model/transport.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { readFiles } from './attached-files.js';
import { isKey, KEY_RULE } from './keys.js';
import { localized } from './strings.js';

/** How many of a client's earlier messages start a conversation that the ledger does not have. */
const SEED_MESSAGES = 50;

const loose = <Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>> =>
  cleaned(withoutNulls, z.object(shape));

const key = matching<string>(isKey, KEY_RULE);

/** It is cut after its first wrong item: zod would describe every one, and overflow the stack on very many. */
function list<T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> {
  const upToFault = (items: unknown[]): unknown[] =>
    items.slice(0, items.findIndex((entry) => !z.safeParse(item, entry).success) + 1 || undefined);
  return cleaned((value) => (Array.isArray(value) ? upToFault(value) : value), z.array(item));
}

const message = loose({
  id: z.string(),
  role: z.string(),
  content: z.optional(z.unknown()),
  toolCallId: z.optional(z.string()),
  error: z.optional(z.string()),
});

const inputSchema = loose({
  threadId: key,
  // The widget ends some with a tab, so that the first release refuses them.
  runId: matching<string>((id) => typeof id === 'string' && isKey(id.replace(/\t$/, '')), KEY_RULE),
  messages: z.optional(list(message)),
  tools: z.optional(
    list(loose({ name: key, description: z.optional(z.string()), parameters: z.optional(jsonObject) })),
  ),
  context: z.optional(list(loose({ description: z.optional(z.string()), value: z.string() }))),
  forwardedProps: z.optional(z.unknown()),
  resume: z.optional(
    list(
      loose({ interruptId: z.string(), status: z.enum(['resolved', 'cancelled']), payload: z.optional(z.unknown()) }),
    ),
  ),
});

const answerSchema = loose({
  approved: z.boolean(),
  editedArgs: z.optional(jsonObject),
  payload: z.optional(jsonObject),
  reason: z.optional(z.string()),
  remember: z.optional(z.boolean()),
});

type Input = z.output<typeof inputSchema>;
type WireMessage = z.output<typeof message>;

/** An AG-UI run, in the engine's terms. */
export interface RunInput {
  threadId: string;
  runId: string;
  /** The mark of the user whose conversation the client takes this to be. `null` says that it has yet to get one. */
  owner?: string | null;
  /** The client has declared that it knows the status `awaiting`. */
  knowsAwaiting: boolean;
  /** The client has left out the messages before its own, since the server said that it holds them. */
  omitsHistory: boolean;
  pageTools: PageToolSpec[];
  pageResults: PageToolResult[];
  decision?: BatchDecision;
  message?: Omit<Incoming, 'seeds'>;
}

export const interruptIdOf = (requestId: string, callId: string): string => `${requestId}:${callId}`;

function textOf({ content }: WireMessage): string {
  if (typeof content === 'string') return content;
  const parts = Array.isArray(content) ? (content as unknown[]) : [];
  return parts.flatMap((part) => (isObject(part) && typeof part.text === 'string' ? part.text : [])).join('\n');
}

function decisionOf(resume: NonNullable<Input['resume']>): BatchDecision {
  if (resume.length > MAX_CALLS)
    throw new UserFacingError(modelNote('tooManyCalls', { count: resume.length, limit: MAX_CALLS }));
  const seen = new Set<string>();
  const [requestId = ''] = resume[0]!.interruptId.split(':');
  const decisions = resume.map(({ interruptId, status, payload }, index) => {
    const [request, id, ...rest] = interruptId.split(':');
    if (!id || rest.length)
      throw new UserFacingError(localized('serverUnknownInterrupt', { id: interruptId.slice(0, 200) }));
    if (request !== requestId) throw new UserFacingError(localized('serverMixedInterrupts'));
    if (seen.has(id)) throw new UserFacingError(localized('serverInterruptTwice', { id: interruptId }));
    seen.add(id);
    if (status === 'cancelled') return { id, approved: false };
    const { editedArgs: config, ...answer } = check(answerSchema, payload, `request.resume[${index}].payload`);
    return { id, config, ...answer };
  });
  const unanswered = resume.every(({ status }) => status === 'cancelled');
  return { requestId, decisions, mustBeWhole: !unanswered, ...(unanswered && { cause: 'superseded' }) };
}

function contextOf(entries: Input['context'] = []): Json | undefined {
  const entry = entries.find(({ description }) => description === 'pageContext') ?? entries[0];
  let value: Json | undefined = entry?.value;
  try {
    if (entry) value = parseJson(entry.value);
  } catch {
    // AG-UI's context is any text, so what is not JSON is passed on as text.
  }
  return value === undefined ? undefined : toJson(value, 'request.context');
}

function pageResultsOf(messages: WireMessage[]): PageToolResult[] {
  return messages.flatMap((sent) =>
    sent.role === 'tool' && sent.toolCallId
      ? { callId: sent.toolCallId, output: textOf(sent) || (sent.error ?? ''), isError: sent.error !== undefined }
      : [],
  );
}

function historyOf(messages: WireMessage[]): ChatMessage[] {
  return messages
    .flatMap((sent): ChatMessage[] => {
      const { role } = sent;
      return (role === 'user' || role === 'assistant') && textOf(sent) ? [{ role, text: textOf(sent) }] : [];
    })
    .slice(-SEED_MESSAGES);
}

/** Checks the body of an AG-UI run. Calls in the client's history are never read: only the ledger's copy counts. */
export function readRunInput(body: Json, limits: FileLimits): RunInput {
  const input = check(inputSchema, body, 'request');
  const { threadId, runId, messages = [], tools = [], context, resume = [] } = input;
  const owner = valueAt(input.forwardedProps as Json, ['owner']);
  const statuses = valueAt(input.forwardedProps as Json, ['statuses']);
  const decision = resume.length ? decisionOf(resume) : undefined;
  const last = messages.at(-1);
  const said = last?.role === 'user' ? { id: last.id, text: textOf(last), context: contextOf(context) } : undefined;
  if (!decision && !said && last?.role !== 'tool') throw new UserFacingError(localized('serverNothingToDo'));
  const files = said ? readFiles(last?.content, limits) : [];
  const isEmpty = !said?.text.trim() && !files.length;
  if (!decision && said && isEmpty) {
    throw new UserFacingError(modelNote('fieldMissing', { field: `request.messages[${messages.length - 1}].content` }));
  }

  return {
    threadId,
    runId,
    // A host's own client may forward an `owner` that means something else.
    owner: owner === null || (typeof owner === 'string' && /^[\da-f]{64}$/.test(owner)) ? owner : undefined,
    knowsAwaiting: Array.isArray(statuses) && statuses.includes('awaiting'),
    omitsHistory: valueAt(input.forwardedProps as Json, ['history']) === 'omitted',
    pageTools: tools.map(({ name, description = '', parameters = { type: 'object' } }) => ({
      name,
      description,
      parameters,
    })),
    pageResults: pageResultsOf(messages),
    decision,
    message:
      said && !isEmpty
        ? { ...said, ...(files.length > 0 && { files }), history: historyOf(messages.slice(0, -1)) }
        : undefined,
  };
}

/** What a run asks for. With `seeds`, the client's history starts a conversation that has no messages. */
export function commandOf({ decision, message: said }: RunInput, seeds: boolean): Command {
  const message = said && { ...said, seeds };
  if (decision) return { type: 'decide', decision, message };
  return message ? { type: 'send', message } : { type: 'resume' };
}
