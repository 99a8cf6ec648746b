import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import { jsonOrText, listOf, objectOf, textOf } from '../wire.js';

/** What the middleware puts before the result of an edited call. JSON arguments hold no line break. */
const EDIT_NOTICE = /^.*? Executed instead: \S+ with arguments (\{.*\})\.(\n\nTool response:\n?|$)/;

function noticeIn(content: Json | undefined): RegExpExecArray | null {
  const [first] = [content].flat();
  return EDIT_NOTICE.exec(textOf(objectOf(first).text ?? first) ?? '');
}

/** The tool's own result, from the content of a LangChain tool message. */
export function resultOf(content: Json | undefined): Json {
  if (typeof content === 'string') return jsonOrText(content.replace(EDIT_NOTICE, ''));
  return noticeIn(content) ? listOf(content).slice(1) : (content ?? null);
}

/** The arguments that ran in place of the model's, where that content names any. */
export function editOf(content: Json | undefined): JsonObject | undefined {
  const args = jsonOrText(noticeIn(content)?.[1] ?? '');
  return isObject(args) ? args : undefined;
}
