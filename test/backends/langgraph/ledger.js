// The routes that LangGraph's server adds to its own: GET /ledger lists executions, and DELETE /ledger clears them.
import { Hono } from 'hono';
import { ledger } from '../lib/bank.js';

export default new Hono()
  .get('/ledger', (context) => context.json(ledger))
  .delete('/ledger', (context) => context.json(ledger.splice(0)));
