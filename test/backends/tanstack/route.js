import { chat, chatParamsFromRequestBody, toServerSentEventsResponse, toolDefinition } from '@tanstack/ai';
import { z } from 'zod';
import { closeAccount, createAdapter, transferFunds } from './app.js'; // Your model and your tools.

const tools = [
  toolDefinition({
    name: 'transfer_funds',
    description: 'Transfers money to a recipient.',
    inputSchema: z.object({ amount: z.number().positive(), recipient: z.string() }),
    needsApproval: true,
  }).server(transferFunds),
  toolDefinition({
    name: 'close_account',
    description: 'Closes an account.',
    inputSchema: z.object({ account_id: z.string() }),
    needsApproval: true,
  }).server(closeAccount),
];

export async function POST(request) {
  const { messages, threadId, runId, parentRunId, resume } = await chatParamsFromRequestBody(await request.json());
  const stream = chat({ adapter: createAdapter(), tools, messages, threadId, runId, parentRunId, resume });
  return toServerSentEventsResponse(stream);
}
