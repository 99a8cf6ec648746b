import { convertToModelMessages, stepCountIs, streamText, tool, validateUIMessages } from 'ai';
import { z } from 'zod';
import { closeAccount, transferFunds } from '../lib/bank.js'; // Your tools.
import { model } from '../models/ai-sdk.js'; // Your model.

const tools = {
  transfer_funds: tool({
    description: 'Transfers money to a recipient.',
    inputSchema: z.object({ amount: z.number().positive(), recipient: z.string() }),
    execute: transferFunds,
  }),
  close_account: tool({
    description: 'Closes an account.',
    inputSchema: z.object({ account_id: z.string() }),
    execute: closeAccount,
  }),
};

export async function POST(request) {
  const messages = await validateUIMessages(await request.json());
  return streamText({
    model,
    tools,
    toolApproval: {
      transfer_funds: ({ amount }) => (amount >= 100 ? 'user-approval' : 'not-applicable'),
      close_account: 'user-approval',
    },
    experimental_toolApprovalSecret: process.env.APPROVAL_SECRET,
    messages: await convertToModelMessages(messages),
    stopWhen: stepCountIs(5),
  }).toUIMessageStreamResponse();
}
