import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { aiSdkProvider } from '../../ai-sdk.js';
import type { Provider } from '../../core.js';
import type { Config } from '../config/schema.js';
import { StartError } from '../start-error.js';
import { reach } from './reach.js';

type ModelSettings = NonNullable<Config['model']>;

/** Asks for the list of models, which costs nothing. Not every API has one, so only a refused key counts against it. */
async function checkModel(url: URL, key?: string): Promise<void> {
  const list = new URL(url);
  list.pathname = `${url.pathname.replace(/\/$/, '')}/models`;
  const response = await reach('model', 'model.url', list.href, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
  });
  const said = response.status === 401 ? await response.text() : await response.body?.cancel();
  // A key that may chat but not list is refused for its scopes.
  if (response.status === 401 && !/scope|permission/i.test(said ?? '')) {
    throw new StartError(`The model at ${url.origin} refused the request (401): ${key ? 'correct' : 'set'} model.key.`);
  }
}

/** Makes a provider of an OpenAI-compatible API, once that is known to answer. */
export async function connectModel({ url, name, key }: ModelSettings, instructions?: string): Promise<Provider> {
  const base = new URL(url);
  // Providers' manuals show the whole route, and people copy it.
  base.pathname = base.pathname.replace(/\/(chat\/completions\/?)?$/, '');
  await checkModel(base, key);
  const api = createOpenAICompatible({
    name: 'model',
    baseURL: base.origin + base.pathname,
    queryParams: base.search ? Object.fromEntries(base.searchParams) : undefined,
    apiKey: key,
  });
  return aiSdkProvider({ model: api(name), instructions });
}
