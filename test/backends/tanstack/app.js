// What a reader of the docs brings. Here it is the test bank, with a scripted model.
export { closeAccount, transferFunds } from '../lib/bank.js';
export { createAdapter } from '../models/tanstack.js';
