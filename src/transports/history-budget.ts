// A page that holds the history sends all of it with each request, and servers refuse a large body.
import { isObject, stringify, type Json } from '../model/json/json.js';
import { LEFT_OUT } from './model-notes.js';
import { asText, mapItems } from './wire.js';

/** How many characters of results and answers stay whole. It leaves room under the common limit of 1 MB. */
const BUDGET = 500_000;

/** How many characters stay of one that is shortened. */
const KEPT = 2000;

/** The start of a value, in the value's own shape, since a server may read it again. */
function shortened(value: Json): Json {
  let room = KEPT;
  const cut = (item: Json): Json => {
    if (typeof item === 'string') {
      // Half a surrogate pair is not valid text.
      const start = item.slice(0, Math.max(room, 100)).replace(/[\ud800-\udbff]$/, '');
      room -= start.length + 1;
      return start.length < item.length ? start + LEFT_OUT : item;
    }
    if (!Array.isArray(item) && !isObject(item)) room -= String(item).length + 1;
    if (!Array.isArray(item)) return mapItems(item, (inner, name) => ((room -= name.length), cut(inner)));
    room -= 2;
    const kept: Json[] = [];
    for (const inner of item) if (room > 0) kept.push(cut(inner));
    return kept.length < item.length ? [...kept, LEFT_OUT] : kept;
  };
  const short = cut(value);
  return asText(short).length > 2 * KEPT ? shortened(stringify(short)) : short;
}

/**
 * Makes a function that is given the texts and results of a history, newest first, and shortens those that do not fit.
 * One that it leaves whole comes back as the same value.
 */
export function historyBudget(room = BUDGET): (value: Json) => Json {
  return (value) => {
    const { length } = asText(value);
    if (length > room && length > 2 * KEPT) return shortened(value);
    room -= length;
    return value;
  };
}
