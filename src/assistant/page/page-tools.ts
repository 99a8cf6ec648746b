import type { RecordQuery, Transport, TransportEvent, Turn } from '../../model/transport.js';
import { SecretCache } from '../calls/secret-cache.js';
import { lifecycleOf } from '../calls/turn-context.js';
import { streamOf } from '../shared/stream.js';
import type { Tool } from '../tools/tool.js';
import { PageTurn } from './page-turn.js';
import { readPageState } from './saved-state.js';

// One for the page, since a chat wraps its transport anew for each turn.
const secrets = new SecretCache();

const innerTurn = (turn: Turn): Turn => ({ ...turn, state: readPageState(turn.state).inner });

/**
 * Offers tools that run in the page to a transport's backend. Their calls go through the same checks and cards as
 * an assistant's own, and a call's id runs once, whatever the backend repeats.
 */
export function withPageTools(transport: Transport, tools: readonly Tool[]): Transport {
  const lifecycle = { ...lifecycleOf({ tools, expiresIn: Infinity }), secrets };
  const { acceptsFiles } = transport;
  const exchange = (turn: Turn, act: (page: PageTurn) => Promise<void>): AsyncIterable<TransportEvent> =>
    streamOf<TransportEvent>(async (emit) => act(new PageTurn(transport, lifecycle, turn, emit)));
  return {
    id: transport.id,
    capabilities: transport.capabilities,
    acceptsFiles: typeof acceptsFiles === 'function' ? acceptsFiles.bind(transport) : acceptsFiles,
    send: (text, turn) => exchange(turn, (page) => page.send(text)),
    decide: (verdict, turn) => exchange(turn, (page) => page.decide(verdict)),
    list: transport.list && ((query, turn) => transport.list!(query, innerTurn(turn))),
    open: transport.open?.bind(transport),
    delete: transport.delete && ((turn) => transport.delete!(innerTurn(turn))),
    grants: transport.grants && ((turn) => transport.grants!(innerTurn(turn))),
    revoke: transport.revoke && ((name, turn) => transport.revoke!(name, innerTurn(turn))),
    ...(transport.restore && { restore: (turn: Turn) => exchange(turn, (page) => page.restore()) }),
    ...(transport.check && {
      check: (query: RecordQuery, turn: Turn) => new PageTurn(transport, lifecycle, turn, () => {}).check(query),
    }),
  };
}
