import type { Provider } from 'tool-confirmation/core';
import { bankScript } from '../bank/script.js';
import { modelSettings } from './model-settings.js';

const INSTRUCTIONS =
  'You are the assistant of a small bank. Use the tools to do what the customer asks. ' +
  'They ask for confirmation themselves, so do not ask in words. Keep your answers short.';

/** The scripted model, or a real one behind an OpenAI-compatible API where the environment names it. */
export async function providerFrom(env: NodeJS.ProcessEnv): Promise<Provider> {
  const settings = modelSettings(env);
  if (!settings) return bankScript();
  const { url: baseURL, name: model, key: apiKey } = settings;

  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { aiSdkProvider } = await import('tool-confirmation/ai-sdk');
  return aiSdkProvider({
    model: createOpenAICompatible({ name: 'demo', baseURL, apiKey })(model),
    instructions: INSTRUCTIONS,
  });
}
