import type { LocalizedText } from '../../model/localized-text.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Reporter } from '../shared/reporter.js';
import { localized } from './model.strings.js';
import type { Shortfall } from './provider.js';

const NOTICES = { length: 'modelLength', refusal: 'modelRefused', empty: 'modelEmpty', other: 'modelCutOff' } as const;

/** What the person is told of a reply that is not whole. */
export const noticeOf = (shortfall: Shortfall): LocalizedText => localized(NOTICES[shortfall] ?? NOTICES.other);

/** What the AI SDK, the vendors' own clients and their streams put on an error. */
interface ApiError {
  statusCode?: unknown;
  status?: unknown;
  code?: unknown;
  type?: unknown;
  message?: unknown;
  responseBody?: unknown;
  lastError?: ApiError;
  error?: ApiError;
}

// Most vendors have no code for a full context, and say it in words. These choose advice, never a call's status.
const FULL =
  /context.(length|window|size)|(prompt|input) is too long|(prompt|model) length|input token count|too large for|reduce the length/i;
const BUSY = /rate.?limit|overloaded|resource.exhausted/i;

function adviceFor(thrown: unknown): LocalizedText | undefined {
  const outer = (thrown ?? {}) as ApiError;
  const error = outer.lastError ?? outer;
  const status = error.statusCode ?? error.status ?? error.code;
  const text = [error, error.error ?? {}]
    .flatMap(({ code, type, message, responseBody }) => [code, type, message, responseBody])
    .filter((part) => typeof part === 'string')
    .join(' ');
  const isBusy = status === 429 || status === 503 || status === 529 || BUSY.test(text);
  // A request that alone is over the limit for a minute gets a 429 too, and waiting cannot help it.
  const isFull = isBusy ? /request too large/i.test(text) : status === 413 || FULL.test(text);
  return isFull ? localized('modelContextFull') : isBusy ? localized('modelBusy') : undefined;
}

/** Throws advice for the person where a provider's error allows some. The host then hears the error itself. */
export function throwAdvice({ onError }: Reporter, error: unknown): void {
  const advice = error instanceof UserFacingError ? undefined : adviceFor(error);
  if (!advice) return;
  onError(error);
  throw new UserFacingError(advice);
}
