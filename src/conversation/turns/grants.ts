import type { Grant, Transport, Turn } from '../../model/transport.js';
import type { Conversation } from '../state/conversation.js';
import type { BackendOptions } from './connection.js';
import { sideRequest } from './side-request.js';

/** A grant, and what has come of the person's wish to revoke it. */
export interface ShownGrant extends Grant {
  revocation?: 'underway' | 'done' | 'failed';
}

/** One conversation's grants, as its backend last listed them. None is shown as revoked before the backend says so. */
export class Grants {
  shown: ShownGrant[] = [];
  /** The latest request for the list failed. */
  isUnknown = false;

  /** Requests go one at a time, so that an earlier list cannot arrive after a revocation. */
  #latest: Promise<void> = Promise.resolve();
  readonly #backend: BackendOptions;
  readonly #conversation: () => Conversation;
  readonly #onChange: () => void;

  constructor(backend: BackendOptions, conversation: () => Conversation, onChange: () => void) {
    this.#backend = backend;
    this.#conversation = conversation;
    this.#onChange = onChange;
  }

  refresh(): Promise<void> {
    return this.#ask(
      async (transport, turn) => transport.grants?.(turn),
      (listed) => {
        this.isUnknown = !listed;
        const revocationOf = ({ name }: Grant): ShownGrant['revocation'] =>
          this.shown.find((grant) => grant.name === name && grant.revocation !== 'done')?.revocation;
        if (listed) this.shown = listed.map((grant) => ({ ...grant, revocation: revocationOf(grant) }));
      },
    );
  }

  revoke(name: string): Promise<void> {
    this.#mark(name, 'underway');
    this.#onChange();
    return this.#ask(
      async (transport, turn) => transport.revoke?.(name, turn),
      (left) => this.#mark(name, left?.every((grant) => grant.name !== name) ? 'done' : 'failed'),
    );
  }

  #mark(name: string, revocation: ShownGrant['revocation']): void {
    this.shown = this.shown.map((grant) => (grant.name === name ? { ...grant, revocation } : grant));
  }

  /** `take` gets nothing where the request fails. */
  #ask(
    request: (transport: Transport, turn: Turn) => Promise<Grant[] | undefined>,
    take: (grants: Grant[] | undefined) => void,
  ): Promise<void> {
    const conversation = this.#conversation();
    return (this.#latest = this.#latest.then(async () => {
      take(await sideRequest(this.#backend, conversation, request).catch(() => undefined));
      this.#onChange();
    }));
  }
}
