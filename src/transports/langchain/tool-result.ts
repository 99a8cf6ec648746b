import type { Json } from '../../model/json/json.js';
import { jsonOrText, listOf, objectOf, textOf } from '../wire.js';

/** What the middleware puts before the result of an edited call. JSON arguments hold no line break. */
const EDIT_NOTICE = /^[^]*? Executed instead: \S+ with arguments \{.*\}\.(\n\nTool response:\n?|$)/;

/** The tool's own result, from the content of a LangChain tool message. */
export function resultOf(content: Json | undefined): Json {
  if (typeof content === 'string') return jsonOrText(content.replace(EDIT_NOTICE, ''));
  const [first, ...rest] = listOf(content);
  return EDIT_NOTICE.test(textOf(objectOf(first).text ?? first) ?? '') ? rest : (content ?? null);
}
