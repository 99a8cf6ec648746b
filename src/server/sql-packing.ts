// A result is its call's `output`, and by default also what the person and the model are told, and part of a message.
// A large one is stored once. Its start stands in for each copy, for whoever reads the tables with SQL.
import type { CallRecord } from '../assistant/calls/ledger.js';
import { readCallRecord, readMessage } from '../assistant/calls/stored.js';
import { valueText } from '../model/card/bindings.js';
import { equal, stringify, type Json } from '../model/json/json.js';
import { parseJson } from '../model/json/parse-json.js';
import type { CallResult, Message } from '../model/messages.js';
import { startOf } from './shorten.js';

const LARGE = 2000;
const PREVIEW = 200;

/** JSON text has no line break of its own, so this finds the output without parsing it. */
const BEFORE_OUTPUT = ',\n"output":';

type PackedRecord = CallRecord & { sameAsOutput?: { display: boolean; result: boolean } };
type PackedResult = CallResult & { sameAsCall?: true };

const preview = (text: string): string => `${startOf(text, PREVIEW)}…`;

/** The record with `text` in place of the copies of its output. */
function withCopies({ sameAsOutput, ...record }: PackedRecord, text: string): CallRecord {
  if (sameAsOutput?.display) record.display = { ...record.display, text };
  if (sameAsOutput?.result) record.result = { ...record.result!, content: text };
  return record;
}

export function packRecord(record: CallRecord): string {
  const { output = null, ...rest } = record;
  const text = valueText(output);
  if (text.length < LARGE) return stringify(record);
  const sameAsOutput = { display: record.display?.text === text, result: record.result?.content === text };
  const head = stringify({ ...withCopies({ ...rest, sameAsOutput }, preview(text)), sameAsOutput });
  return `${head.slice(0, -1)}${BEFORE_OUTPUT}${typeof output === 'string' ? stringify(output) : text}}`;
}

/** A record, and the JSON text of its output if that is a large list or object, which is then left unparsed. */
function readRecord(json: string): { record: CallRecord; unparsed?: string } {
  const at = json.indexOf(BEFORE_OUTPUT);
  if (at < 0) {
    const record: PackedRecord = readCallRecord(parseJson(json));
    return { record: record.sameAsOutput ? withCopies(record, valueText(record.output ?? null)) : record };
  }
  const head: PackedRecord = readCallRecord(parseJson(`${json.slice(0, at)}}`));
  const written = json.slice(at + BEFORE_OUTPUT.length, -1);
  if (!written.startsWith('"')) return { record: withCopies(head, written), unparsed: written };
  const output = JSON.parse(written) as string;
  return { record: withCopies({ ...head, output }, output) };
}

export function unpackRecord(json: string): CallRecord {
  const { record, unparsed } = readRecord(json);
  return unparsed ? { ...record, output: parseJson(unparsed) } : record;
}

/** Leaves out each large result that its call's record holds. */
export async function packMessage(
  message: Message,
  findCall: (id: string) => Promise<CallRecord | undefined>,
): Promise<string> {
  if (message.role !== 'tool') {
    // The schema's index and triggers look for these two at the start.
    const { role, id, ...rest } = message;
    return stringify({ role, id, ...rest });
  }
  const pack = async (result: CallResult): Promise<PackedResult> => {
    const { output, block, ...rest } = result;
    const text = valueText(block.content);
    if (text.length < LARGE && valueText(output ?? null).length < LARGE) return result;
    const record = await findCall(block.tool_use_id);
    if (!equal(record?.result, block) || !equal(record?.output, output)) return result;
    return { ...rest, block: { ...block, content: preview(text) }, sameAsCall: true };
  };
  return stringify({ ...message, results: await Promise.all(message.results.map(pack)) });
}

/** Parsed, an output takes several times the memory of its text, and models are given only the text. */
function withLazyOutput(result: CallResult, json: string): CallResult {
  return Object.defineProperty(result, 'output', {
    enumerable: true,
    configurable: true,
    get: () => parseJson(json),
    set(this: CallResult, value: Json) {
      Object.defineProperty(this, 'output', { value, writable: true });
    },
  });
}

function unpackResult({ sameAsCall, ...result }: PackedResult, recordJson: string | undefined): CallResult {
  if (!sameAsCall || !recordJson) return result;
  const { record, unparsed } = readRecord(recordJson);
  const { output, result: block = result.block } = record;
  if (unparsed) return withLazyOutput({ ...result, block }, unparsed);
  return { ...result, block, ...(output !== undefined && { output }) };
}

/** `recordsOf` gives the stored text of calls, by id. */
export async function unpackMessages(
  stored: string[],
  recordsOf: (ids: string[]) => Promise<Map<string, string>>,
): Promise<Message[]> {
  const messages = stored.map((json) => readMessage(parseJson(json)));
  const ids = messages
    .flatMap((message): PackedResult[] => (message.role === 'tool' ? message.results : []))
    .flatMap(({ sameAsCall, block }) => (sameAsCall ? block.tool_use_id : []));
  if (!ids.length) return messages;
  const records = await recordsOf(ids);
  const unpack = (result: CallResult): CallResult => unpackResult(result, records.get(result.block.tool_use_id));
  return messages.map((message) =>
    message.role === 'tool' ? { ...message, results: message.results.map(unpack) } : message,
  );
}
