import type { ToolCall } from '../../model/request/request.js';
import type { CallCheck } from '../call-check.js';
import { objectOf } from '../wire.js';
import type { PendingConfirmation } from './pending-confirmation.js';

interface Waiting {
  gate: PendingConfirmation;
  call: ToolCall;
}

/** The gates that have been read and not yet shown. Neither their ids nor their calls' need be distinct. */
export class ConfirmationQueue {
  #all: Waiting[] = [];

  get gates(): PendingConfirmation[] {
    return this.#all.map(({ gate }) => gate);
  }

  add({ gate, call }: Waiting, check: CallCheck): void {
    const { id, callId, print } = gate;
    if (this.gates.some((other) => other.id === id && other.print === print)) return;
    check.admitPause(id, callId);
    // A lone gate may differ from the model's call, since a callback can change the arguments.
    const hasTwin = this.gates.some((other) => other.callId === callId);
    if (hasTwin || check.countOf(callId) === 0)
      check.admit({ id: callId, name: call.name, config: objectOf(call.config) });
    this.#all.push({ gate, call });
  }

  /** Drops the gates with this id, or all. */
  drop(id?: string): void {
    this.#all = this.#all.filter(({ gate }) => id !== undefined && gate.id !== id);
  }

  /** The calls for the card. */
  review(check: CallCheck): ToolCall[] {
    const isShown = ({ gate }: Waiting, index: number): boolean =>
      !check.isShared(gate.callId) || index === this.gates.findIndex(({ callId }) => callId === gate.callId);
    return check.review(this.#all.filter(isShown).map(({ call }) => call));
  }
}
