import type { Provider } from 'tool-confirmation/core';
import { bankScript } from '../bank/script.js';

const INSTRUCTIONS =
  'You are the assistant of a small bank. Use the tools to do what the customer asks. ' +
  'They ask for confirmation themselves, so do not ask in words. Keep your answers short.';

/** The scripted model, or a real one behind an OpenAI-compatible API where the environment names it. */
export async function providerFrom(env: NodeJS.ProcessEnv): Promise<Provider> {
  const [baseURL, model, apiKey] = [env.DEMO_MODEL_URL, env.DEMO_MODEL, env.DEMO_MODEL_KEY].map((value) =>
    value?.trim(),
  );
  if (!baseURL && !model) return bankScript();
  if (!baseURL || !model) throw new Error('To use a real model, set both DEMO_MODEL_URL and DEMO_MODEL.');

  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { aiSdkProvider } = await import('tool-confirmation/ai-sdk');
  return aiSdkProvider({
    model: createOpenAICompatible({ name: 'demo', baseURL, apiKey })(model),
    instructions: INSTRUCTIONS,
  });
}
