import { UserFacingError } from '../../model/user-facing-error.js';
import { abortable, abortWith } from '../shared/abortable.js';
import { atLeastOne } from '../shared/options.js';
import type { Reporter } from '../shared/reporter.js';
import { within } from '../shared/time-limit.js';
import { localized } from './model.strings.js';
import type { Provider } from './provider.js';

/** How long a model may stay silent, in milliseconds. */
export const MODEL_TIMEOUT = 120_000;

/** Waits on one request to a model, and gives up whether or not the provider listens to its signal. */
export interface ModelWatch {
  /** For the provider. It aborts when the turn is stopped, when the model is silent for too long, and at `end`. */
  signal: AbortSignal;
  wait<T>(work: T | Promise<T>): Promise<T>;
  end(): void;
}

export function watchModel(provider: Provider, turn: AbortSignal, { onError }: Reporter): ModelWatch {
  const timeout = atLeastOne("A provider's timeout", provider.timeout ?? MODEL_TIMEOUT);
  const controller = new AbortController();
  const unlink = abortWith(controller, turn);
  return {
    signal: controller.signal,
    async wait(work) {
      const done = await within(timeout, abortable(work, controller.signal));
      if (done) return done.value;
      onError(new Error(`The provider "${provider.name}" was silent for ${timeout} ms.`));
      controller.abort(new UserFacingError(localized('modelTimeout')));
      throw controller.signal.reason;
    },
    end() {
      unlink();
      controller.abort();
    },
  };
}
