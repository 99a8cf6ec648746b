import type { ProviderMetadata, TextStreamPart, ToolSet } from 'ai';
import type { Json } from '../../../../model/json/json.js';
import type { Message } from '../../../../model/messages.js';
import type { ProviderEvent } from '../../provider.js';

export type Reply = Message & { role: 'assistant' };

/** A part of a reply, with what its vendor attached. The text and the arguments are in the message itself. */
export type MemoPart = { providerOptions?: ProviderMetadata } & (
  | { type: 'reasoning'; text: string }
  | { type: 'text'; length: number }
  | { type: 'call'; id?: string }
  | { type: 'custom'; kind: `${string}.${string}` }
);

/** What vendors want back with a reply: its parts in their order, with their ids and signatures. */
export interface Memo {
  model?: string;
  parts: MemoPart[];
}

/** The first release kept neither the order nor what was attached to text. */
interface FirstMemo {
  reasoning: { text: string; providerOptions?: ProviderMetadata }[];
  calls: (ProviderMetadata | null)[];
}

/** Makes the memo of a reply from its stream. */
export class MemoWriter {
  readonly #model: string;
  readonly #parts: MemoPart[] = [];
  readonly #open = new Map<string, MemoPart>();

  constructor(model: string) {
    this.#model = model;
  }

  add(event: TextStreamPart<ToolSet>): void {
    const providerOptions = 'providerMetadata' in event ? event.providerMetadata : undefined;
    switch (event.type) {
      case 'text-start':
        this.#start(`text ${event.id}`, { type: 'text', length: 0, providerOptions });
        break;
      case 'reasoning-start':
        this.#start(`reasoning ${event.id}`, { type: 'reasoning', text: '', providerOptions });
        break;
      case 'text-delta':
      case 'text-end':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const part = this.#open.get(`${event.type.split('-')[0]} ${event.id}`);
        const delta = 'text' in event ? event.text : '';
        if (part?.type === 'text') part.length += delta.length;
        if (part?.type === 'reasoning') part.text += delta;
        if (part && providerOptions) part.providerOptions = providerOptions;
        break;
      }
      case 'tool-call':
        this.#parts.push({ type: 'call', id: event.toolCallId, providerOptions });
        break;
      case 'custom':
        this.#parts.push({ type: 'custom', kind: event.kind, providerOptions });
    }
  }

  /** The memo, unless the reply is plain text. */
  events(): ProviderEvent[] {
    if (this.#parts.every(({ type, providerOptions }) => type === 'text' && !providerOptions)) return [];
    const memo: Memo = { model: this.#model, parts: this.#parts };
    return [{ type: 'memo', memo: JSON.parse(JSON.stringify(memo)) as Json }];
  }

  #start(key: string, part: MemoPart): void {
    this.#open.set(key, part);
    this.#parts.push(part);
  }
}

function storedMemo({ memo, text, calls }: Reply): Memo {
  const { model, parts, reasoning = [], calls: attached = [] } = (memo ?? {}) as Partial<Memo & FirstMemo>;
  if (parts) return { model, parts };
  return {
    parts: [
      ...reasoning.map((part): MemoPart => ({ type: 'reasoning', ...part })),
      { type: 'text', length: text.length },
      ...calls.map((_, index): MemoPart => ({ type: 'call', providerOptions: attached[index] ?? undefined })),
    ],
  };
}

/** OpenAI names the items of a reply, and takes them back all together or not at all. */
const namesItem = ({ providerOptions }: MemoPart): boolean =>
  JSON.stringify(providerOptions ?? {}).includes('"itemId"');

/** The parts for a reply that does not stand as the model gave it, with the signatures that still hold. */
function rebuilt({ calls, plan }: Reply, parts: MemoPart[], said: string): MemoPart[] {
  const portable = parts.map((part) => (namesItem(part) ? undefined : part));
  const given = portable.filter((_, index) => parts[index]!.type === 'call');
  // Of parallel calls, Gemini signs the first alone.
  const signed = (index: number): ProviderMetadata | undefined =>
    plan && index ? undefined : given[index]?.providerOptions;
  return [
    ...portable.flatMap((part) => (part?.type === 'reasoning' ? [part] : [])),
    { type: 'text', length: said.length },
    ...calls.map((_, index): MemoPart => ({ type: 'call', providerOptions: signed(index) })),
  ];
}

/** The memo for a reply whose whole text is `said`. It has one call part for each of the reply's calls. */
export function memoOf(reply: Reply, said: string): Memo {
  const { model, parts } = storedMemo(reply);
  const length = parts.reduce((sum, part) => sum + (part.type === 'text' ? part.length : 0), 0);
  const callCount = parts.filter(({ type }) => type === 'call').length;
  const lostTextId = model === undefined && said !== '';
  const isWhole = length === said.length && callCount === reply.calls.length && !lostTextId;
  return isWhole ? { model, parts } : { parts: rebuilt(reply, parts, said) };
}
