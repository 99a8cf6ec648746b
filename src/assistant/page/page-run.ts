import type { Turn, TransportEvent } from '../../model/transport.js';
import type { Ledger } from '../calls/ledger.js';
import type { MemoryLedger, LedgerSnapshot } from '../calls/memory-ledger.js';
import { turnContextOf, type Lifecycle, type TurnContext } from '../calls/turn-context.js';

/** Where a page keeps its ledger between reloads. */
export interface Keeping {
  memory: MemoryLedger;
  saved: LedgerSnapshot | undefined;
  save(snapshot: LedgerSnapshot): void;
}

/** A run in the page. Each write is handed on for keeping before anything is done on the strength of it. */
export function pageRun(
  lifecycle: Lifecycle,
  turn: Turn,
  emit: (event: TransportEvent) => void,
  keeping: Keeping,
): TurnContext {
  const { memory, saved } = keeping;
  const scope = { user: '', conversationId: turn.conversationId };
  if (Array.isArray(saved?.calls) && Array.isArray(saved.messages)) memory.restore(scope, saved);

  let saving: Promise<void> | undefined;
  const save = (): void => {
    saving = undefined;
    keeping.save(memory.snapshot(scope));
  };
  // A snapshot holds the whole conversation, so writes that come together share one.
  const kept = async (won: boolean): Promise<boolean> => {
    if (won) await (saving ??= Promise.resolve().then(save));
    return won;
  };
  const ledger: Ledger = {
    saveCall: (record) => memory.saveCall(record).then(kept),
    saveMessage: (...message) => memory.saveMessage(...message).then(kept),
    findCall: memory.findCall.bind(memory),
    listCalls: memory.listCalls.bind(memory),
    listOverdue: memory.listOverdue.bind(memory),
    listMessages: memory.listMessages.bind(memory),
  };
  const tell: TurnContext['emit'] = (event) => {
    emit(event);
    if (event.type === 'outcome' && event.status !== 'running') turn.reportLate?.(event);
  };
  return turnContextOf(lifecycle, {
    ledger,
    scope,
    emit: tell,
    signal: turn.signal,
    keepAlive: () => turn.keepAlive(),
  });
}
