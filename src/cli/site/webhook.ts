import type { Ledger } from '../../server.js';
import { startWebhook, type WebhookOptions } from '../../webhook.js';
import { StartError } from '../start-error.js';
import { logError } from './log.js';

export type WebhookSettings = Pick<WebhookOptions, 'url' | 'secret'> & { link?: string };

/** Starts the config's webhook. Its link leads to the site's own inbox, unless the config names another. */
export function webhookFor(settings: WebhookSettings, ledger: Ledger, siteUrl: string): { close(): Promise<void> } {
  const { url, secret, link = new URL('inbox', siteUrl).href } = settings;
  try {
    return startWebhook({ ledger, url, secret, link, onError: logError });
  } catch (cause) {
    throw new StartError((cause as Error).message, { cause });
  }
}
