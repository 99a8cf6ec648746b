// LangChain's messages, as LangGraph's server writes and takes them.
import type { AttachedFile, SentFile } from '../../model/files.js';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { Report } from '../../model/request/decision.js';
import type { WholeCall } from '../call-check.js';
import { earlyEnding, type EarlyEnding } from '../early-endings.js';
import { resultOf } from '../langchain/tool-result.js';
import { NOT_APPROVED, OUTCOME_UNKNOWN } from '../model-notes.js';
import { judgeResult } from '../results.js';
import { objectOf, objectsOf, textOf } from '../wire.js';

/** The `lc_source` of a tool message that stands in for a result: the middleware's, and ours. */
const REVIEW_SOURCE = 'hitl_interrupt_decision';
const OWN_SOURCE = 'tool_confirmation';

const kindOf = ({ type, role }: JsonObject): string => textOf(type ?? role) ?? '';

export const isQuestion = (message: JsonObject): boolean => /^(human|user)$/.test(kindOf(message));
export const isAnswer = (message: JsonObject): boolean => /^(ai|assistant|AIMessageChunk)$/.test(kindOf(message));

/** The messages of a graph's state, or of a node's update to it, which may be one message or several updates. */
export const messagesIn = (values: Json | undefined): JsonObject[] =>
  objectsOf([values].flat()).flatMap(({ messages }) => objectsOf([messages].flat()));

export function proseOf({ content = '' }: JsonObject): string {
  const textIn = (block: Json): Json | undefined => (objectOf(block).type === 'text' ? objectOf(block).text : block);
  return [content]
    .flat()
    .map((block) => textOf(textIn(block)) ?? '')
    .join('');
}

/** The reasoning of a message, in LangChain's own form or in that of a provider. */
export function reasoningOf({ content, additional_kwargs }: JsonObject): string {
  const blocks = objectsOf(content).filter(({ type }) => type === 'reasoning' || type === 'thinking');
  const texts = blocks.flatMap((block) => [
    block.reasoning,
    block.thinking,
    ...objectsOf(block.summary).map(({ text }) => text),
  ]);
  return (
    texts.map((text) => textOf(text) ?? '').join('') || (textOf(objectOf(additional_kwargs).reasoning_content) ?? '')
  );
}

export function filesOf({ content }: JsonObject): SentFile[] {
  return objectsOf(content)
    .filter(({ type }) => type === 'image' || type === 'image_url' || type === 'file')
    .map((block) => ({
      name: textOf(objectOf(block.metadata).filename),
      mediaType: textOf(block.mime_type ?? block.mimeType),
      data: textOf(block.data ?? block.base64),
      url: textOf(block.url ?? objectOf(block.image_url).url ?? block.image_url),
    }));
}

export const callsOf = ({ tool_calls }: JsonObject): WholeCall[] =>
  objectsOf(tool_calls).flatMap(({ id, name, args }) =>
    typeof id === 'string' && typeof name === 'string' ? { id, name, config: objectOf(args) } : [],
  );

/** The calls that have no result, in order. Some models use an id again once its call has one. */
export const openCallsIn = (messages: JsonObject[]): WholeCall[] =>
  messages.reduce<WholeCall[]>(
    (open, message) => [...open.filter(({ id }) => id !== message.tool_call_id), ...callsOf(message)],
    [],
  );

export function endingOf({ response_metadata, additional_kwargs }: JsonObject): EarlyEnding | undefined {
  const said = { ...objectOf(additional_kwargs), ...objectOf(response_metadata) };
  return earlyEnding(said.finish_reason ?? said.stop_reason ?? said.finishReason ?? said.stopReason);
}

/** What a tool message reports. `approved` is the person's answer, where it is known. */
export function reportOf({ content, status, additional_kwargs }: JsonObject, approved?: boolean): Report {
  const { lc_source: source, lc_data: data } = objectOf(additional_kwargs);
  if (source === OWN_SOURCE) return { status: objectOf(data).ran === false ? 'skipped' : 'unknown' };
  if (source === REVIEW_SOURCE) return { status: 'declined' };
  return judgeResult(resultOf(content), { approved, mark: status === 'error' ? 'error' : 'output' });
}

/** Stands in for the result of a call that a new message leaves behind. Providers refuse a history with an open call. */
export const closingMessage = ({ id, name }: WholeCall, wasHeld: boolean): JsonObject => ({
  type: 'tool',
  tool_call_id: id,
  name,
  status: 'error',
  content: wasHeld ? NOT_APPROVED : OUTCOME_UNKNOWN,
  additional_kwargs: { lc_source: OWN_SOURCE, lc_data: wasHeld ? { ran: false } : {} },
});

/** The person's message. Its files are in the one form of content block that both JavaScript and Python read. */
export function questionMessage(id: string, text: string, files: readonly AttachedFile[] = []): JsonObject {
  const blocks = files.map(({ name, mediaType, data }) => ({
    type: mediaType.startsWith('image/') ? 'image' : 'file',
    source_type: 'base64',
    mime_type: mediaType,
    data,
    metadata: { filename: name },
  }));
  return {
    type: 'human',
    id,
    content: files.length > 0 ? [...(text ? [{ type: 'text', text }] : []), ...blocks] : text,
  };
}
