import type { ProviderStatus } from '../model/answer/answer.js';
import type { Engine } from './engine.js';
import type { Operations } from './operations.js';

/** All that the server asks of an assistant. `createAssistant` and `remoteAssistant` each give one. */
export interface ServedAssistant extends Pick<Operations, 'cancelSession'>, Partial<Pick<Operations, 'explain'>> {
  readonly providers: readonly ProviderStatus[];
  /** @internal */
  readonly engine: Engine;
}
