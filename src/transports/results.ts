// The one judge of a tool's result. It goes by what the protocol marks and by fields, and never by the words of a text.
import type { Report } from '../model/request/decision.js';
import { equal, isNumeric, isObject, type Json } from '../model/json/json.js';
import { plainName, statedEnding } from '../model/request/stated-ending.js';
import { asText, jsonOrText, objectOf, textOf } from './wire.js';

/** What is known of a call, beside its result. */
export interface Circumstances {
  /** The person's answer, where they were asked. */
  approved?: boolean;
  /** Why they declined. Some servers give it back as the result. */
  reason?: string;
  /** What the protocol says that the result is: the tool's output, an error, or a first word on work that goes on. */
  mark?: 'output' | 'error' | 'interim';
}

/** The fields in which frameworks and tools wrap a bare value. */
const WRAPPER = /^(results?|output|content|text|value|message|response)$/;

/** The fields whose text may say anything, a refusal included. */
const REMARK = /(message|msg|reason|details?|note|answer|feedback|comment|decision|approval|action|type)$/;

const isTextBlock = (block: Json): boolean => objectOf(block).type === 'text';

/** A result without its wrappers: JSON in a text, MCP's content, or an object with one field such as ADK's `result`. */
function unwrapped(result: Json): Json {
  if (typeof result === 'string') {
    const value = jsonOrText(result);
    return typeof value === 'object' ? unwrapped(value) : result;
  }
  if (Array.isArray(result) && result.length > 0 && result.every(isTextBlock)) {
    return unwrapped(result.map((block) => asText(objectOf(block).text)).join('\n'));
  }
  if (!isObject(result)) return result;
  const { type: _type, isError: _isError, _meta, structuredContent, ...fields } = result;
  if (isObject(structuredContent)) return unwrapped(structuredContent);
  const [name = '', ...others] = Object.keys(fields);
  return others.length === 0 && WRAPPER.test(name) ? unwrapped(fields[name] ?? null) : result;
}

const isData = (value: Json): boolean => (isObject(value) || Array.isArray(value)) && Object.keys(value).length > 0;

function hasRemark(value: Json): boolean {
  const isSpoken = (name: string): boolean => WRAPPER.test(name) || REMARK.test(name);
  return Object.entries(objectOf(value)).some(([name, item]) => isSpoken(plainName(name)) && textOf(unwrapped(item)));
}

function echoes(value: Json, reason: string | undefined): boolean {
  const { status: _status, ...fields } = objectOf(value);
  return !!reason && [value, ...Object.values(fields)].some((item) => equal(unwrapped(item), unwrapped(reason)));
}

/** A result as a status. For a declined call, `succeeded` and `running` say that it ran all the same. */
export function judgeResult(result: Json = null, { approved, reason, mark }: Circumstances = {}): Report {
  const text = result === null ? undefined : asText(result);
  const value = unwrapped(result);
  const { isError, error } = objectOf(result);
  const stated = mark === 'error' || isError === true ? 'failed' : statedEnding(value);
  const hasFailed = stated === 'failed' || stated === 'rejected';

  if (approved === false) {
    if (hasFailed) return { status: 'declined' };
    const hasRun = stated ? stated === 'succeeded' || stated === 'underway' : isData(value) && !hasRemark(value);
    if (!hasRun || echoes(value, reason)) return { status: 'declined', text: textOf(value) ?? text, prose: true };
    return stated === 'underway' ? { status: 'running', text, prose: true } : { status: 'succeeded', text };
  }

  if (hasFailed) return { status: 'failed', text: textOf(error) ?? textOf(value) ?? text };
  // Where nobody was asked, "pending" may as well describe an order that the call looked up.
  const goesOn = (stated === 'pending' || stated === 'underway') && approved;
  if (goesOn || (mark === 'interim' && stated !== 'succeeded')) return { status: 'running', text, prose: true };

  // A tool that catches its own errors answers with text or `false`, which a protocol marks as output like any other.
  const isBare = typeof result === 'string' || value === false || Array.isArray(objectOf(result).content);
  const isVouchedFor = isError === false || (mark === 'output' && !isBare);
  const isPlain = stated ? stated === 'succeeded' : isVouchedFor || isData(value) || isNumeric(value) || value === true;
  return { status: 'succeeded', text, ...(!isPlain && { prose: true }) };
}
