import { isObject, type Json, type JsonObject } from '../json/json.js';

/**
 * How a structured result says that its call ended. A call that is `pending` waits for something, perhaps for approval,
 * while one that is `underway` has begun. It is `unclear` where it can be read two ways, or disagrees with itself.
 */
export type StatedEnding = 'succeeded' | 'failed' | 'rejected' | 'pending' | 'underway' | 'unclear';

/** The whole values that a status field is known to take. "Cancelled" is left out: a tool that cancels an order says it too. */
const STATUS_VALUES: [StatedEnding, RegExp][] = [
  ['succeeded', /^(ok|success(ful)?|succeeded|done|completed?|finished|executed|processed|applied|fulfilled)$/],
  ['succeeded', /^(paid|sent|transferred|refunded|booked|created|updated|deleted|saved|closed)$/],
  ['failed', /^(fail(ed|ure)?|err(or|ored)?|exception|unsuccessful|invalid|notfound)$/],
  ['rejected', /^(user|permission|access|execution)?(denied|rejected|declined|refused)(byuser)?$/],
  ['rejected', /^(forbidden|unauthori[sz]ed|not(approved|confirmed|allowed|executed))$/],
  ['pending', /^(pending|awaiting|waiting).{0,16}$/],
  ['underway', /^(queued|inprogress|running|processing|started|working)$/],
];

/** What a field says when it is `true`, and when it is `false`. */
const FLAGS: [RegExp, ifTrue: StatedEnding | undefined, ifFalse?: StatedEnding][] = [
  [/^(ok|success|successful|succeeded|status)$/, 'succeeded', 'failed'],
  [/^(iserror|error|failed)$/, 'failed'],
  [/^(denied|rejected|declined)$/, 'rejected'],
  [/^(approved|confirmed|accepted|executed)$/, undefined, 'rejected'],
  [/^(cancell?ed|skipped|aborted)$/, 'unclear'],
  [/^pending$/, 'pending'],
];

/** Text without its case or separators, so that `in_progress` and `IN-PROGRESS` are one. */
export const plainName = (text: string): string => text.toLowerCase().replace(/[\s_.-]/g, '');

function httpEnding(status: number): StatedEnding {
  if (status >= 400 && status < 600) return 'failed';
  return status >= 200 && status < 300 && status !== 202 ? 'succeeded' : 'unclear';
}

function endingOfField(key: string, value: Json): StatedEnding | undefined {
  if (typeof value === 'boolean') return FLAGS.find(([name]) => name.test(key))?.[value ? 1 : 2];
  if (value === null || value === '' || (Array.isArray(value) && value.length === 0)) return undefined;
  // A number may be a margin of error, and a list of errors may stand beside work that was done.
  if (/^error(message|code|text)?$/.test(key))
    return typeof value !== 'number' ? 'failed' : value ? 'unclear' : undefined;
  if (key === 'errors') return value ? 'unclear' : undefined;
  if (/^status(code)?$/.test(key) && typeof value === 'number') return httpEnding(value);
  if (typeof value !== 'string' || !/^(status|state|outcome)$/.test(key)) return undefined;
  const name = plainName(value);
  const known = STATUS_VALUES.find(([, values]) => values.test(name))?.[0];
  // A `state` may as well be part of an address.
  return known ?? (key !== 'state' || name.startsWith('cancel') ? 'unclear' : undefined);
}

const endingsIn = (result: JsonObject): StatedEnding[] =>
  Object.entries(result).flatMap(([key, value]) => endingOfField(plainName(key), value) ?? []);

const statesTrouble = (items: (Json | undefined)[]): boolean =>
  items
    .filter(isObject)
    .flatMap(endingsIn)
    .some((ending) => ending !== 'succeeded' && ending !== 'unclear');

/** What the fields of a result state, if anything. It reads flags and whole status values, and never prose. */
export function statedEnding(result: Json | undefined): StatedEnding | undefined {
  // A list may hold the steps of the call, or things which it looked up.
  if (Array.isArray(result)) return statesTrouble(result) ? 'unclear' : undefined;
  if (!isObject(result)) return undefined;
  const endings = new Set(endingsIn(result));
  const failure = (['rejected', 'failed'] as const).find((ending) => endings.has(ending));
  const unfinished = (['pending', 'underway'] as const).find((ending) => endings.has(ending));
  if (failure) return unfinished || endings.has('succeeded') ? 'unclear' : failure;
  if (unfinished) return unfinished;
  // A failure further in may be the call's own, or that of something which it looked up.
  if (statesTrouble([result.result, result.data, result.output, result.response, result.body])) return 'unclear';
  if (endings.has('succeeded')) return 'succeeded';
  return endings.has('unclear') ? 'unclear' : undefined;
}
