// Sends two messages to the model at the given address, and prints what runs and what the person is told.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { aiSdkProvider } from 'tool-confirmation/ai-sdk';
import { createAssistant, defineTool } from 'tool-confirmation/core';
import * as z from 'zod';

const model = createOpenAICompatible({ name: 'local', baseURL: process.argv[2] })('scripted');
const archive = defineTool({
  name: 'archive',
  description: 'Archives orders.',
  input: z.object({ before: z.string().optional() }),
  handler: (input) => console.log('ran', JSON.stringify(input)),
});
const assistant = createAssistant({ tools: [archive], provider: aiSdkProvider({ model, instructions: 'Be brief.' }) });

const turn = { conversationId: 'one', history: [], signal: new AbortController().signal, saveState() {} };
for (const text of ['Archive the old ones', 'And the rest']) {
  for await (const event of assistant.send(text, turn)) {
    if (event.type === 'text') console.log(event.delta);
    if (event.type === 'error') console.log(event.code);
  }
}
