import { localizerFor } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Transport } from '../../model/transport.js';
import { chunk } from '../shared/chunk.js';
import type { Chunk } from '../shared/render-context.js';
import { strings as sharedStrings } from '../shared/strings.js';
import type { AssistantChat } from './assistant-chat.js';
import type { ChatSettings } from './chat-settings.js';
import { localized } from './strings.js';

const PROTOCOLS = {
  'ag-ui': chunk(async () => (await import('../../transports/ag-ui/index.js')).agUiTransport),
  'ai-sdk': chunk(async () => (await import('../../transports/ai-sdk/index.js')).aiSdkTransport),
  adk: chunk(async () => (await import('../../transports/adk/index.js')).adkTransport),
  emissary: chunk(async () => (await import('../../transports/emissary/index.js')).emissaryTransport),
};

const pageToolsChunk = chunk(() => import('../../assistant/page/page-tools.js'));

function load<Module>(part: Chunk<Module>): Promise<Module> {
  return part.load().catch(() => {
    throw new UserFacingError(part.gone ? localizerFor(sharedStrings)('chunkGone') : localized('transportFailed'));
  });
}

function required(value: string, field: string): string {
  if (!value) throw new UserFacingError(localized('settingMissing', { field }));
  return value;
}

async function builtIn(chat: AssistantChat, settings: ChatSettings): Promise<Transport> {
  const { protocol, fatalProblem, credentials, names } = settings;
  if (fatalProblem) throw new UserFacingError(fatalProblem);
  const options = {
    endpoint: required(names.endpoint, 'endpoint'),
    assistantId: protocol === 'adk' || protocol === 'emissary' ? required(names.assistantId, 'assistant-id') : '',
    userId: names.userId || undefined,
    userEmail: names.userEmail || undefined,
    acceptsEdits: chat.backendAcceptsEdits,
    credentials,
    headers: () => settings.headers(),
  };
  return (await load<(given: typeof options) => Transport>(PROTOCOLS[protocol]))(options);
}

/** The transport that the chat's settings name now. */
export async function transportOf(chat: AssistantChat, settings: ChatSettings): Promise<Transport> {
  const transport = chat.transport ?? (await builtIn(chat, settings));
  const { pageTools } = chat;
  return pageTools?.length ? (await load(pageToolsChunk)).withPageTools(transport, pageTools) : transport;
}
