import type { ToolCall } from '../../model/request/request.js';
import type { CallCheck } from '../call-check.js';
import { objectOf } from '../wire.js';
import type { PendingConfirmation } from './pending-confirmation.js';

interface Waiting {
  confirmation: PendingConfirmation;
  call: ToolCall;
}

/** The confirmations that have been read and not yet shown. Neither their ids nor their calls' need be distinct. */
export class ConfirmationQueue {
  #all: Waiting[] = [];

  get confirmations(): PendingConfirmation[] {
    return this.#all.map(({ confirmation }) => confirmation);
  }

  add({ confirmation, call }: Waiting, check: CallCheck): void {
    const { id, callId, print } = confirmation;
    if (this.confirmations.some((other) => other.id === id && other.print === print)) return;
    check.admitPause(id, callId);
    // A lone confirmation may differ from the model's call, since a callback can change the arguments.
    const hasTwin = this.confirmations.some((other) => other.callId === callId);
    if (hasTwin || check.countOf(callId) === 0)
      check.admit({ id: callId, name: call.name, config: objectOf(call.config) });
    this.#all.push({ confirmation, call });
  }

  /** Drops the confirmations with this id, or all. */
  drop(id?: string): void {
    this.#all = this.#all.filter(({ confirmation }) => id !== undefined && confirmation.id !== id);
  }

  /** The calls for the card. */
  review(check: CallCheck): ToolCall[] {
    const isShown = ({ confirmation }: Waiting, index: number): boolean =>
      !check.isShared(confirmation.callId) ||
      index === this.confirmations.findIndex(({ callId }) => callId === confirmation.callId);
    return check.review(this.#all.filter(isShown).map(({ call }) => call));
  }
}
