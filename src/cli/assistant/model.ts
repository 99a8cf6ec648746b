import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import * as z from 'zod';
import { aiSdkProvider } from '../../ai-sdk.js';
import type { Provider } from '../../core.js';
import type { Config } from '../config/schema.js';
import { likelyWord } from '../spelling.js';
import { StartError } from '../start-error.js';
import { reach } from './reach.js';

type ModelSettings = NonNullable<Config['model']>;

const modelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** Asks for the list of models, which costs nothing. Not every API has one. */
async function listModels(base: URL, path: string, key?: string): Promise<string[] | undefined> {
  const url = new URL(base);
  url.pathname = base.pathname.replace(/\/$/, '') + path;
  const response = await reach('model', 'model.url', url.href, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
  });
  const body: unknown = await response.json().catch(() => undefined);
  // A key that may chat but not list is refused for its scopes.
  if (response.status === 401 && !/scope|permission/i.test(JSON.stringify(body ?? ''))) {
    throw new StartError(`The model at ${url.origin} refused the request (401): ${key ? 'correct' : 'set'} model.key.`);
  }
  return modelList.safeParse(body).data?.data.map(({ id }) => id);
}

async function checkModel(base: URL, { name, key }: ModelSettings): Promise<void> {
  const names = await listModels(base, '/models', key);
  if (!names && base.pathname === '/' && (await listModels(base, '/v1/models', key))) {
    throw new StartError(`The model at ${base.origin} has its API under /v1: add that to model.url.`);
  }
  // Only a warning, since some servers take any name. Ollama adds ":latest", and Gemini "models/".
  if (names && !names.some((listed) => [name, `${name}:latest`, `models/${name}`].includes(listed))) {
    console.error(`The API at ${base.origin} does not list the model that model.name names${likelyWord(name, names)}`);
  }
}

/** Makes a provider of an OpenAI-compatible API, once that is known to answer. */
export async function connectModel(settings: ModelSettings, instructions?: string): Promise<Provider> {
  const { url, name, key } = settings;
  const base = new URL(url);
  // Providers' manuals show the whole route, and people copy it.
  base.pathname = base.pathname.replace(/\/(chat\/completions\/?)?$/, '');
  await checkModel(base, settings);
  const api = createOpenAICompatible({
    name: 'model',
    baseURL: base.origin + base.pathname,
    queryParams: base.search ? Object.fromEntries(base.searchParams) : undefined,
    apiKey: key,
  });
  return aiSdkProvider({ model: api(name), instructions });
}
