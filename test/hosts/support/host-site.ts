import { once } from 'node:events';
import path from 'node:path';
import { after } from 'node:test';
import express from 'express';
import { createApi } from '../../../demo/server/api.js';
import { launch, visit } from '../../e2e/support/browser.js';
import { scratch } from './packages.js';

const browser = await launch();
const api = await createApi({ DEMO_DATA: path.join(scratch, 'ledger') });
after(() => Promise.all([browser.close(), api.close()]));

/** Serves a folder beside the demo's assistant, and opens its index.html as a new visitor. */
export async function openSite(t, folder: string) {
  const server = express().use(api.middleware, express.static(folder)).listen(0, '127.0.0.1');
  t.after(() => void server.close());
  await once(server, 'listening');
  return visit(t, browser, `http://127.0.0.1:${server.address().port}/`);
}

/** The tools that the server has run for this visitor. */
export async function toolsRun(page): Promise<string[]> {
  const statement = await page.evaluate(async () => (await fetch('/api/statement')).json());
  return statement.map(({ tool }) => tool);
}
