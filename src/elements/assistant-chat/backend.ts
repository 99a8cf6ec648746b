import { localizerFor } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Transport } from '../../model/transport.js';
import { PROTOCOLS, type ProtocolEntry, type RequiredOption } from '../../transports/registry.js';
import { chunk } from '../shared/chunk.js';
import type { Chunk } from '../shared/render-context.js';
import { strings as sharedStrings } from '../shared/strings.js';
import type { ChatSettings } from './chat-settings.js';
import { localized } from './strings.js';

const ATTRIBUTES: Record<RequiredOption, string> = { endpoint: 'endpoint', assistantId: 'assistant-id' };

const protocolChunks = new Map(
  Object.values<ProtocolEntry>(PROTOCOLS).map((entry) => [entry, chunk(() => entry.load())]),
);
const pageToolsChunk = chunk(() => import('../../assistant/page/page-tools.js'));

function load<Module>(part: Chunk<Module>): Promise<Module> {
  return part.load().catch(() => {
    throw new UserFacingError(part.gone ? localizerFor(sharedStrings)('chunkGone') : localized('transportFailed'));
  });
}

async function builtIn(settings: ChatSettings): Promise<Transport> {
  const { protocol, fatalProblem, names, signing } = settings;
  if (fatalProblem) throw new UserFacingError(fatalProblem);
  const entry: ProtocolEntry = PROTOCOLS[protocol];
  const missing = entry.requires.find((option) => !names[option]);
  if (missing) throw new UserFacingError(localized('settingMissing', { field: ATTRIBUTES[missing] }));
  const options = {
    endpoint: names.endpoint,
    assistantId: entry.requires.includes('assistantId') ? names.assistantId : '',
    userId: names.userId || undefined,
    userEmail: names.userEmail || undefined,
    acceptsEdits: settings.given.backendAcceptsEdits,
    visitorStorage: () => (settings.persist === 'none' ? undefined : localStorage),
    ...signing,
  };
  return (await load(protocolChunks.get(entry)!))(options);
}

/** The code that the transport of these settings is made of. */
export function backendChunks({ given, protocol }: ChatSettings): Chunk<unknown>[] {
  return [
    ...(given.transport ? [] : [protocolChunks.get(PROTOCOLS[protocol])!]),
    ...(given.pageTools?.length ? [pageToolsChunk] : []),
  ];
}

/** The transport that the chat's settings name now. */
export async function transportOf(settings: ChatSettings): Promise<Transport> {
  // Nothing goes out before it is known whose chat this is.
  const { subject, problem } = settings.signIn;
  if (subject === undefined) throw problem ? new UserFacingError(problem) : new DOMException('', 'AbortError');
  const transport = settings.given.transport ?? (await builtIn(settings));
  const { pageTools } = settings.given;
  return pageTools?.length ? (await load(pageToolsChunk)).withPageTools(transport, pageTools) : transport;
}
