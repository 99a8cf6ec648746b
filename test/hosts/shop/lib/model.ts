// A script, and not a language model. Replace it with a model from any AI SDK provider.
import { MockLanguageModelV3, simulateReadableStream } from 'ai/test';

type Prompt = Parameters<MockLanguageModelV3['doStream']>[0]['prompt'];

const REFUNDS = [
  { order: 'A-1042', customer: 'cus_2', amount: 120 },
  { order: 'A-1043', customer: 'cus_3', amount: 85 },
];

const say = (delta: string) => [
  { type: 'text-start' as const, id: 'text' },
  { type: 'text-delta' as const, id: 'text', delta },
  { type: 'text-end' as const, id: 'text' },
];

const call = (toolName: string, input: object) => ({
  type: 'tool-call' as const,
  toolCallId: crypto.randomUUID(),
  toolName,
  input: JSON.stringify(input),
});

function replyTo(prompt: Prompt) {
  const last = prompt.at(-1);
  if (last?.role !== 'user') return say('Anything else?');
  const text = last.content.map((part) => (part.type === 'text' ? part.text : '')).join(' ');
  if (/refund both/i.test(text)) return REFUNDS.map((input) => call('refund', input));
  if (/refund/i.test(text)) return [call('refund', REFUNDS[0])];
  if (/A-\d+/.test(text)) return [call('get_order', { id: text.match(/A-\d+/)![0] })];
  const instructions = prompt.find(({ role }) => role === 'system')?.content;
  return say(`I am a script, and not a language model. My instructions are: ${instructions}`);
}

export const model = new MockLanguageModelV3({
  async doStream({ prompt }) {
    const chunks = replyTo(prompt);
    const finish = {
      type: 'finish' as const,
      finishReason: { unified: chunks[0].type === 'tool-call' ? 'tool-calls' : 'stop', raw: undefined } as const,
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
    };
    return { stream: simulateReadableStream({ chunks: [...chunks, finish] }) };
  },
});
