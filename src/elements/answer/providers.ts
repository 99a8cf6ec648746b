import { html, nothing, type ReactiveController, type ReactiveControllerHost } from 'lit';
import * as z from 'zod/mini';
import type { ProviderStatus } from '../../model/answer/answer.js';
import { check } from '../../model/check.js';
import type { Transport } from '../../model/transport.js';
import type { ChatSettings } from '../assistant-chat/chat-settings.js';
import { sentence } from '../shared/bound-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

const listSchema = z.object({ providers: z.array(z.object({ name: z.string(), available: z.boolean() })) });

interface ProviderListing {
  /** The transport or the endpoint that it came from. */
  source?: Transport | string;
  providers?: ProviderStatus[];
  failed?: boolean;
}

interface ProviderListHost extends ReactiveControllerHost {
  readonly showProviders: boolean;
}

type BackendSettings = Pick<ChatSettings, 'given' | 'names' | 'signing' | 'signIn'>;

async function load(source: Transport | string, settings: BackendSettings): Promise<unknown> {
  if (typeof source !== 'string') return source;
  const url = new URL(source, document.baseURI);
  url.pathname = url.pathname.replace(/\/?$/, '/providers');
  const { signing } = settings;
  const response = await fetch(url, { headers: await signing.headers(), credentials: signing.credentials });
  return response.ok ? response.json() : undefined;
}

/** Loads the list of an assistant's providers, once for each backend. */
export class ProviderList implements ReactiveController {
  #listing: ProviderListing = {};
  readonly #host: ProviderListHost;
  readonly #settings: BackendSettings;

  constructor(host: ProviderListHost, settings: BackendSettings) {
    this.#host = host;
    this.#settings = settings;
    host.addController(this);
  }

  hostUpdate(): void {
    const settings = this.#settings;
    const source = settings.given.transport ?? settings.names.endpoint;
    if (!this.#host.showProviders || settings.signIn.subject === undefined) return;
    if (source === this.#listing.source) return;
    // A late answer from the last backend goes to that backend's listing.
    const listing: ProviderListing = (this.#listing = { source });
    if (!source) return;
    void load(source, settings)
      .then((body) => (listing.providers = check(listSchema, body, 'providers').providers))
      .catch(() => (listing.failed = true))
      .then(() => this.#host.requestUpdate());
  }

  /** Who answers, and on opening, which providers are available and which are not configured. */
  render(view: RenderContext): unknown {
    const { providers, failed } = this.#listing;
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
}
