import { tool } from 'langchain';
import * as bank from '../lib/bank.js';

export const transferFunds = tool(bank.transferFunds, {
  name: 'transfer_funds',
  description: 'Transfers money to a recipient.',
  schema: bank.transferSchema,
});

export const closeAccount = tool(bank.closeAccount, {
  name: 'close_account',
  description: 'Closes an account.',
  schema: bank.closeSchema,
});
