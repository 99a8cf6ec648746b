import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { toNodeHandler, type SqlClient } from '../../server.js';
import type { Auth } from '../sign-in/auth.js';
import { authenticatorFor } from '../sign-in/index.js';
import { addressFromEnvironment, listen } from './address.js';
import { agentRoute, type AgentOptions } from './agent.js';
import { Gate } from './gate.js';
import { healthRoute } from './health.js';
import { keepSweeping, stopOnSignal } from './lifecycle.js';
import { limitsOn, type RateLimitOptions } from './limits.js';
import { siteHandler } from './routes.js';
import { webhookFor, type WebhookSettings } from './webhook.js';
import { widgetRoute } from './widget-files.js';

/** How long the last responses have to reach their clients. */
const FLUSH_MS = 2000;

/** What {@link startSite} takes. */
export interface SiteOptions extends AgentOptions {
  /** The ledger's database, which also keeps the rate limits and the key of anonymous ids. */
  database: SqlClient;
  auth: Auth;
  rateLimit?: RateLimitOptions;
  /** How many reverse proxies stand in front. */
  proxies?: number;
  webhook?: WebhookSettings;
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
  const { assistant, ledger, allowedOrigins, database, auth, rateLimit, proxies = 0 } = options;
  const address = addressFromEnvironment();
  const widget = await widgetRoute();
  const gate = new Gate(await authenticatorFor(auth, database), await limitsOn(database, rateLimit), proxies);
  const agent = agentRoute({ assistant, ledger, allowedOrigins }, gate);
  const stopping = new AbortController();
  const health = healthRoute(database, stopping.signal);
  const parts = { agent: agent.serve, gate, health, widget, isAnonymous: auth === 'anonymous' };
  const server = createServer(toNodeHandler(siteHandler(parts)));
  const url = await listen(server, address);
  const webhook = options.webhook && webhookFor(options.webhook, ledger, url);

  const sweeping = keepSweeping(ledger, stopping.signal);
  stopOnSignal(async () => {
    stopping.abort();
    // The port stays open meanwhile, so that an open chat can still ask how its call ended.
    await Promise.all([agent.close(), sweeping]);
    await Promise.all([closeServer(server), webhook?.close()]);
    await options.release();
  });
  console.log(`listening on ${url}`);
  return { url };
}
