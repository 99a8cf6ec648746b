/// <reference types="node" />
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { toNodeHandler, type SqlClient } from '../../server.js';
import type { Auth } from '../sign-in/auth.js';
import { authenticatorFor } from '../sign-in/index.js';
import { addressFromEnvironment, listen } from './address.js';
import { agentRoute, type AgentOptions, type AgentRoute } from './agent.js';
import { Gate } from './gate.js';
import { healthRoute } from './health.js';
import { keepSweeping, stopOnSignal } from './lifecycle.js';
import { limitsOn, type RateLimitOptions } from './limits.js';
import { siteHandler } from './routes.js';
import { widgetRoute } from './widget-files.js';

/** How long the last responses have to reach their clients. */
const FLUSH_MS = 2000;

type MoreOptions = Partial<AgentOptions>;

/** What {@link startSite} takes. */
export interface SiteOptions extends Pick<AgentOptions, 'assistant' | 'ledger' | 'allowedOrigins'> {
  /** The ledger's database, which also keeps the rate limits and the key of anonymous ids. */
  database: SqlClient;
  auth: Auth;
  rateLimit?: RateLimitOptions;
  /** How many reverse proxies stand in front. */
  proxies?: number;
  /** More options for the handler, or a function that makes them from the site's URL. */
  handler?: MoreOptions | ((url: string) => MoreOptions);
  /** Closes what the assistant and the ledger hold, once the last call has ended. */
  release(): Promise<unknown>;
}

async function closeServer(server: Server): Promise<void> {
  const timer = setTimeout(() => server.closeAllConnections(), FLUSH_MS);
  await once(server.close(), 'close');
  clearTimeout(timer);
}

/** Serves an assistant at `HOST` and `PORT`, until a signal ends the process. */
export async function startSite(options: SiteOptions): Promise<{ url: string }> {
  const { assistant, ledger, allowedOrigins, database, auth, rateLimit, proxies = 0, handler } = options;
  const address = addressFromEnvironment();
  const widget = await widgetRoute();
  const gate = new Gate(await authenticatorFor(auth, database), await limitsOn(database, rateLimit), proxies);
  const server = createServer();
  const url = await listen(server, address);

  let agent: AgentRoute;
  try {
    const more = typeof handler === 'function' ? handler(url) : handler;
    agent = agentRoute({ assistant, ledger, allowedOrigins, ...more }, gate);
  } catch (error) {
    server.close();
    throw error;
  }
  const stopping = new AbortController();
  const health = healthRoute(database, stopping.signal);
  const parts = { agent: agent.serve, gate, health, widget, isAnonymous: auth === 'anonymous' };
  server.on('request', toNodeHandler(siteHandler(parts)));

  const sweeping = keepSweeping(ledger, stopping.signal);
  stopOnSignal(async () => {
    stopping.abort();
    // The port stays open meanwhile, so that an open chat can still ask how its call ended.
    await Promise.all([agent.close(), sweeping]);
    await closeServer(server);
    await options.release();
  });
  console.log(`listening on ${url}`);
  return { url };
}
