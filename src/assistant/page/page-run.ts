import type { Turn, TransportEvent } from '../../model/transport.js';
import type { Ledger } from '../calls/ledger.js';
import type { MemoryLedger, LedgerSnapshot } from '../calls/memory-ledger.js';
import type { TurnEnvironment } from '../calls/turn-context.js';

/** Where a page keeps its ledger between reloads. */
export interface LedgerStorage {
  memory: MemoryLedger;
  saved: LedgerSnapshot | undefined;
  save(snapshot: LedgerSnapshot): void;
}

/** What a turn in the page works with. Each write is saved before anything is done on the strength of it. */
export function pageEnvironment(
  turn: Turn,
  emit: (event: TransportEvent) => void,
  storage: LedgerStorage,
): TurnEnvironment & { emit(event: TransportEvent): void } {
  const { memory, saved } = storage;
  const scope = { user: '', conversationId: turn.conversationId };
  if (saved) memory.restore(scope, saved);

  let saving: Promise<void> | undefined;
  const save = (): void => {
    saving = undefined;
    storage.save(memory.snapshot(scope));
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
  const tell = (event: TransportEvent): void => {
    emit(event);
    if (event.type === 'outcome' && event.status !== 'running') turn.reportLate?.(event);
  };
  return { ledger, scope, emit: tell, signal: turn.signal, keepAlive: () => turn.keepAlive() };
}
