// Tools that pause in each of ADK's ways other than a gate, and one that reads the state of a user.
import {
  AgentTool,
  FunctionTool,
  getUserChoiceTool,
  LlmAgent,
  LongRunningFunctionTool,
  requestInputTool,
} from '@google/adk';
import { z } from 'zod';
import { model } from './models/adk.js';

const SIGN_IN = {
  credentialKey: 'calendar',
  authScheme: { type: 'apiKey', in: 'header', name: 'X-Calendar-Key' },
  rawAuthCredential: { authType: 'apiKey', apiKey: 'server-credential' },
};

function readCalendar(_, context) {
  context.requestCredential(SIGN_IN);
  return { pending: true, message: 'Needs your authorization to access your data.' };
}

function swapNote({ note }, { state }) {
  const earlier = state.get('user:note') ?? null;
  state.set('user:note', note);
  return { earlier };
}

export const officeTools = (gatedTool) => [
  new LongRunningFunctionTool({
    name: 'file_expense',
    description: 'Files a claim.',
    execute: () => ({ status: 'pending' }),
  }),
  new FunctionTool({ name: 'read_calendar', description: 'Reads a calendar.', execute: readCalendar }),
  new FunctionTool({
    name: 'swap_note',
    description: 'Keeps a note.',
    parameters: z.object({ note: z.string() }),
    execute: swapNote,
  }),
  new AgentTool({ agent: new LlmAgent({ name: 'clerk', model, tools: [gatedTool] }) }),
  getUserChoiceTool,
  requestInputTool,
];
