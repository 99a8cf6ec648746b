// A Vercel AI SDK chat route (POST /api/chat) with a scripted model.
//   node ai-sdk.js <port> [--v6] [--signed]
// --v6 uses ai 6 instead of ai 7; --signed turns on approval signatures.
// On ai 7, policy approves account EMPTY and denies account LOCKED without asking.
import './lib/offline.js';
import { randomBytes } from 'node:crypto';
import * as bank from './lib/bank.js';
import { readArgs, serve } from './lib/http.js';
import { scriptedModel } from './models/ai-sdk.js';

const { port, v6, signed } = readArgs('v6', 'signed');
const ai = await import(v6 ? 'ai6' : 'ai');
const secret = signed ? randomBytes(32) : undefined;

// ai 6 declares approval on the tool; ai 7 takes a policy on the call.
const tools = {
  transfer_funds: ai.tool({
    description: 'Transfers money to a recipient.',
    inputSchema: bank.transferSchema,
    execute: bank.transferFunds,
    ...(v6 && { needsApproval: ({ amount }) => amount >= bank.CONFIRM_FROM }),
  }),
  close_account: ai.tool({
    description: 'Closes an account.',
    inputSchema: bank.closeSchema,
    execute: bank.closeAccount,
    ...(v6 && { needsApproval: true }),
  }),
};

const toolApproval = {
  transfer_funds({ amount, recipient }) {
    if (amount < bank.CONFIRM_FROM) return 'not-applicable';
    return { type: 'user-approval', reason: `Confirm transfer of $${amount} to ${recipient}.` };
  },
  close_account({ account_id }) {
    if (account_id === 'EMPTY') return { type: 'approved', reason: 'The account holds nothing.' };
    if (account_id === 'LOCKED') return { type: 'denied', reason: 'The account is locked.' };
    return 'user-approval';
  },
};

serve(port, '/api/chat', async (body) => {
  const messages = await ai.validateUIMessages({ messages: body.messages });
  const pageTools = Object.entries(body.tools ?? {}).map(([name, { description, parameters }]) => [
    name,
    ai.tool({ description, inputSchema: ai.jsonSchema(parameters) }),
  ]);
  const result = ai.streamText({
    model: scriptedModel(v6 ? 'v3' : 'v4'),
    tools: { ...Object.fromEntries(pageTools), ...tools },
    ...(!v6 && { toolApproval }),
    experimental_toolApprovalSecret: secret,
    messages: await ai.convertToModelMessages(messages),
    stopWhen: ai.stepCountIs(5),
    onError: ({ error }) => console.error(`stream error: ${error.name}: ${error.message}`),
  });
  return result.toUIMessageStreamResponse({ sendSources: true });
});
