// Finds a plan's earlier versions without reading the whole conversation. The ledger's state notes where each plan's
// messages are, and how far the conversation has been searched. That is only a shortcut: messages are never changed, and
// whatever lies beyond the mark is searched, whoever wrote it.
import type { Json } from '../../model/json/json.js';
import type { Message } from '../../model/messages.js';
import type { Ledger, MessageSlice, Scope } from '../calls/ledger.js';

export type IndexingLedger = Ledger & Required<Pick<Ledger, 'sliceMessages' | 'findState' | 'saveState'>>;

export const canIndex = (ledger: Ledger): ledger is IndexingLedger =>
  !!ledger.sliceMessages && !!ledger.findState && !!ledger.saveState;

const MARK_KEY = 'plans';

/** The last reply that has been searched. Its id shows whether the messages were since replaced by hand. */
type Mark = { position: number; id: string };

/** Plans may share a key, since a message is judged by its own plan's id. */
const keyOf = (planId: string): string =>
  `plan ${planId.replace(/[^\w-]/g, (character) => character.charCodeAt(0).toString(36))}`.slice(0, 100);

const planIdOf = (message: Message): string | undefined =>
  message.role === 'assistant' ? message.plan?.id : undefined;

async function unsearched(ledger: IndexingLedger, scope: Scope, mark?: Mark): Promise<MessageSlice> {
  const slice = await ledger.sliceMessages(scope, { from: mark?.position });
  const [first] = slice.messages;
  return !mark || (first?.role === 'assistant' && first.id === mark.id) ? slice : ledger.sliceMessages(scope, {});
}

/** Notes where the plans of a slice are. Gives false if another exchange wrote first. */
async function note(ledger: IndexingLedger, scope: Scope, { start, messages }: MessageSlice): Promise<boolean> {
  const found = new Map<string, number[]>();
  for (const [index, message] of messages.entries()) {
    const planId = planIdOf(message);
    if (planId !== undefined) found.set(keyOf(planId), [...(found.get(keyOf(planId)) ?? []), start + index]);
  }
  for (const [key, positions] of found) {
    const { version = 0, value = [] } = (await ledger.findState(scope, key)) ?? {};
    const known = value as number[];
    const all: Json = [...new Set([...known, ...positions])].sort((a, b) => a - b);
    const isNews = all.length > known.length;
    if (isNews && !(await ledger.saveState(scope, key, { version: version + 1, value: all }))) return false;
  }
  return true;
}

/** The messages before a position that proposed a plan, oldest first. */
export async function indexedVersions(
  ledger: IndexingLedger,
  scope: Scope,
  planId: string,
  before: number,
): Promise<Message[]> {
  // The mark is written last and read first, so the notes cover all that lies before it.
  const { version = 0, value } = (await ledger.findState(scope, MARK_KEY)) ?? {};
  const mark = value as Mark | undefined;
  const noted = ((await ledger.findState(scope, keyOf(planId)))?.value ?? []) as number[];
  const slice = await unsearched(ledger, scope, mark);
  const { start, messages } = slice;

  const last = messages.findLastIndex(({ role }) => role === 'assistant');
  const reply = messages[last];
  if (reply?.role === 'assistant' && reply.id !== mark?.id && (await note(ledger, scope, slice))) {
    await ledger.saveState(scope, MARK_KEY, { version: version + 1, value: { position: start + last, id: reply.id } });
  }

  const earlier: Message[] = [];
  for (const from of noted.filter((position) => position < Math.min(start, before))) {
    earlier.push(...(await ledger.sliceMessages(scope, { from, before: from + 1 })).messages);
  }
  return [...earlier, ...messages.slice(0, Math.max(before - start, 0))].filter((each) => planIdOf(each) === planId);
}
