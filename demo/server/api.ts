import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import { createAssistant } from 'tool-confirmation/core';
import { createHandler, sqlLedger, sweep, toNodeHandler } from 'tool-confirmation/server';
import { bankTools, type Book } from '../bank/tools.js';
import { openDatabase } from './database.js';
import { modelSettings } from './model-settings.js';
import { providerFrom } from './model.js';
import { customerOf, shopHandler } from './shop.js';

export interface Api {
  middleware(request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void): void;
  /** Waits for the calls that run, and then closes the database. */
  close(): Promise<void>;
}

const DEFAULT_FOLDER = fileURLToPath(new URL('../../.cache/demo-data', import.meta.url));

const NO_MODEL = { name: 'Language model', available: false } as const;

/** The demo has no sign-in: a random cookie stands for the visitor. A real host uses its own session here. */
function visitorOf(request: IncomingMessage, response: ServerResponse): string {
  const known = /(?:^|;\s*)demo_visitor=([\w-]{1,64})(?:;|$)/.exec(request.headers.cookie ?? '')?.[1];
  if (known) return known;
  const visitor = randomUUID();
  response.appendHeader('set-cookie', `demo_visitor=${visitor}; Path=/; HttpOnly; SameSite=Lax; Max-Age=2592000`);
  return visitor;
}

/** The demo's server: the bank at `/api/agent`, the shop at `/api/shop`, and the calls that each has run. */
export async function createApi(env = process.env): Promise<Api> {
  const provider = await providerFrom(env);
  const { db, close: closeDatabase } = await openDatabase(env.DEMO_DATA || DEFAULT_FOLDER);
  const ledger = await sqlLedger(db);
  await sweep(ledger);

  // The tools write the statement themselves, so it would show a call that ran twice.
  await db.exec(`CREATE TABLE IF NOT EXISTS statement (id serial, visitor text, line text, PRIMARY KEY (visitor, id))`);
  const book: Book = async (line, { user }) => {
    await db.query('INSERT INTO statement (visitor, line) VALUES ($1, $2)', [user, JSON.stringify(line)]);
  };

  const visitors = new WeakMap<IncomingMessage, string>();
  const providers = modelSettings(env) ? provider : [NO_MODEL, provider];
  const handler = createHandler<IncomingMessage>({
    assistant: createAssistant({ tools: bankTools(book), provider: providers, exposeErrors: false }),
    ledger,
    identify: (_, request) => visitors.get(request),
    allowedOrigins: env.DEMO_ALLOWED_ORIGINS?.split(/[\s,]+/).filter(Boolean),
  });
  const shop = shopHandler(ledger, book, (request) => visitors.get(request)!);
  const mounts = { agent: toNodeHandler(handler), shop: toNodeHandler(shop) };

  async function sendStatement(visitor: string, response: ServerResponse): Promise<void> {
    const { rows } = await db.query<{ line: string }>('SELECT line FROM statement WHERE visitor = $1 ORDER BY id', [
      visitor,
    ]);
    response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' });
    response.end(`[${rows.map(({ line }) => line).join(',')}]`);
  }

  return {
    async close() {
      await Promise.all([handler.close(), shop.close()]);
      await closeDatabase();
    },
    middleware(request, response, next) {
      const route = request.url?.split('?')[0];
      const mount = /^\/api\/(agent|shop)(\/|$)/.exec(route ?? '')?.[1] as keyof typeof mounts | undefined;
      if (route === '/api/statement' && request.method === 'GET') {
        sendStatement(visitorOf(request, response), response).catch(next);
      } else if (route === '/api/shop-statement' && request.method === 'GET') {
        sendStatement(customerOf(visitorOf(request, response)).id, response).catch(next);
      } else if (mount) {
        visitors.set(request, visitorOf(request, response));
        mounts[mount](request, response);
      } else {
        // The page brings the cookie, so that its first two requests do not each get one of their own.
        if (route?.endsWith('/') || route?.endsWith('.html')) visitorOf(request, response);
        next();
      }
    },
  };
}
