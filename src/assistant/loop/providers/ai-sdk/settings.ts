import type { LanguageModel, streamText } from 'ai';
import type { Scope } from '../../../calls/ledger.js';

/** With these the SDK could run a tool, change a call or replace the messages, all of which is the assistant's work. */
const WITHHELD = [
  'tools',
  'toolsContext',
  'toolApproval',
  'experimental_toolCallers',
  'experimental_sandbox',
  'repairToolCall',
  'experimental_repairToolCall',
  'experimental_refineToolInput',
  'prepareStep',
  'experimental_prepareStep',
  'stopWhen',
  'prompt',
  'messages',
  'system',
  'output',
  'experimental_output',
  'abortSignal',
] as const;

type Settings = Omit<Parameters<typeof streamText>[0], (typeof WITHHELD)[number] | 'instructions'>;

/** What {@link aiSdkProvider} takes. The settings are those of the AI SDK's `streamText`, except for tools and messages. */
export interface AiSdkProviderOptions extends Settings {
  model: LanguageModel;
  /** The system prompt. A function is asked before each request to the model. */
  instructions?: string | ((scope: Scope) => string | undefined | Promise<string | undefined>);
}

const isWithheld = (name: string): boolean => (WITHHELD as readonly string[]).includes(name);

/** The options without the settings that are withheld from the SDK, each of which gets a warning. */
export function acceptedOptions(options: AiSdkProviderOptions): AiSdkProviderOptions {
  for (const name of Object.keys(options).filter(isWithheld)) {
    console.warn(`aiSdkProvider() ignores "${name}": the assistant keeps the messages, and checks and runs the tools.`);
  }
  return Object.fromEntries(Object.entries(options).filter(([name]) => !isWithheld(name))) as AiSdkProviderOptions;
}

export async function instructionsFor(
  instructions: AiSdkProviderOptions['instructions'],
  { user, conversationId }: Scope,
): Promise<string | undefined> {
  return typeof instructions === 'function' ? instructions({ user, conversationId }) : instructions;
}
