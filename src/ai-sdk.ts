// Real models, through the AI SDK. Only this entry imports the optional peer `ai`.
export { aiSdkProvider } from './assistant/loop/providers/ai-sdk/index.js';
export type { AiSdkProviderOptions } from './assistant/loop/providers/ai-sdk/settings.js';
