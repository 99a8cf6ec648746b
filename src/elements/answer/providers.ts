import { html, nothing } from 'lit';
import * as z from 'zod/mini';
import type { ProviderStatus } from '../../model/answer/answer.js';
import { check } from '../../model/check.js';
import type { AssistantChat } from '../assistant-chat/assistant-chat.js';
import type { ChatSettings } from '../assistant-chat/chat-settings.js';
import { sentence } from '../shared/bound-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

const listSchema = z.object({ providers: z.array(z.object({ name: z.string(), available: z.boolean() })) });

interface Listing {
  /** The transport or the endpoint that it came from. */
  source: unknown;
  providers?: ProviderStatus[];
  failed?: boolean;
}

const listings = new WeakMap<AssistantChat, Listing>();

async function load({ transport, endpoint = '' }: AssistantChat, settings: ChatSettings): Promise<unknown> {
  if (transport) return transport;
  const url = new URL(endpoint.trim(), document.baseURI);
  url.pathname = url.pathname.replace(/\/?$/, '/providers');
  const response = await fetch(url, { headers: await settings.headers(), credentials: settings.credentials });
  return response.ok ? response.json() : undefined;
}

function listingOf(chat: AssistantChat, settings: ChatSettings): Listing {
  const source = chat.transport ?? chat.endpoint;
  const known = listings.get(chat);
  if (known && known.source === source) return known;
  const listing: Listing = { source };
  listings.set(chat, listing);
  if (!source) return listing;
  void load(chat, settings)
    .then((body) => (listing.providers = check(listSchema, body, 'providers').providers))
    .catch(() => (listing.failed = true))
    .then(() => chat.requestUpdate());
  return listing;
}

/** Who answers, and on opening, which providers are available and which are not configured. */
export function renderProviders(chat: AssistantChat, settings: ChatSettings, view: RenderContext): unknown {
  const { providers, failed } = listingOf(chat, settings);
  if (failed) return html`<p class="providers dim small">${view.translate(strings, 'providersFailed')}</p>`;
  if (!providers) return nothing;
  const name = providers.find(({ available }) => available)?.name ?? view.translate(strings, 'providerNotConfigured');
  return html`<details class="providers dim small" data-testid="providers">
    <summary>${sentence(view.translate(strings, 'providersAnswering'), { name })}</summary>
    <ul>
      ${providers.map(
        ({ name, available }) =>
          html`<li>
            <bdi>${name}</bdi>
            <span class=${available ? 'tag good' : 'tag'}
              >${view.translate(strings, available ? 'providerAvailable' : 'providerNotConfigured')}</span
            >
          </li>`,
      )}
    </ul>
  </details>`;
}
