import { Problem } from '../model/problem.js';
import { unlessAborted } from './collector.js';
import { note } from './model.words.js';
import type { Provider } from './provider.js';
import type { Reporter } from './run.js';

/** How long a model may stay silent, in milliseconds. */
export const MODEL_TIMEOUT = 120_000;

/** A longer delay would fire at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Waits on one request to a model, and gives up whether or not the provider listens to its signal. */
export interface ModelWatch {
  /** For the provider. It aborts when the turn is stopped, when the model is silent for too long, and at `end`. */
  signal: AbortSignal;
  wait<T>(work: T | Promise<T>): Promise<T>;
  end(): void;
}

export function watchModel(provider: Provider, turn: AbortSignal, { onError }: Reporter): ModelWatch {
  const { name, timeout = MODEL_TIMEOUT } = provider;
  const controller = new AbortController();
  const stop = (): void => controller.abort(turn.reason);
  const giveUp = (): void => {
    onError(new Error(`The provider "${name}" was silent for ${timeout} ms.`));
    controller.abort(new Problem(note('modelTimeout')));
  };
  if (turn.aborted) stop();
  turn.addEventListener('abort', stop);
  return {
    signal: controller.signal,
    wait(work) {
      const timer = setTimeout(giveUp, Math.min(timeout, LONGEST_DELAY));
      return unlessAborted(work, controller.signal).finally(() => clearTimeout(timer));
    },
    end() {
      turn.removeEventListener('abort', stop);
      stop();
    },
  };
}
