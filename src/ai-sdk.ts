// Real models, through the AI SDK. Only this entry imports the optional peer `ai`.
export { aiSdkProvider, type AiSdkProviderOptions } from './providers/ai-sdk.js';
