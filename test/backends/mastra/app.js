import { scriptedModel } from '../models/ai-sdk.js';

export { closeAccount, transferFunds } from '../lib/bank.js';

export const model = scriptedModel('v3');
