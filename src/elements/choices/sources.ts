// Where an argument's choices come from. Lists are in the card's state. Searches are not JSON, so they stay with the host.
import { checkChoices } from '../../forms/choice-list.js';
import { entryFor } from '../../model/card/bindings.js';
import { isObject, own, type Json } from '../../model/json/json.js';
import type { Choice, ChoiceSearch } from '../../model/request/choices.js';
import { idOf } from '../../model/request/check-request.js';
import type { Call } from '../../model/request/request.js';
import { textOfError } from '../../model/user-facing-error.js';
import type { CardLink } from '../context.js';

const SEARCH_TIMEOUT_MS = 20_000;

export type Source = readonly Choice[] | ChoiceSearch;

const lists = new WeakMap<Call, Map<string, readonly Choice[]>>();

const warn = (error: unknown): void => console.warn(`[tool-confirmation] ${textOfError(error).message}`);

/** A call's lists, by argument. One with a mistake is left out, so that its field is an ordinary one. */
export function listsOf(call: Call): Map<string, readonly Choice[]> {
  if (!lists.has(call)) {
    const checked = new Map<string, readonly Choice[]>();
    for (const [name, list] of Object.entries(call.choices ?? {})) {
      try {
        checked.set(name, checkChoices(list, `${call.name}.choices.${name}`));
      } catch (error) {
        warn(error);
      }
    }
    lists.set(call, checked);
  }
  return lists.get(call)!;
}

/** The source for the value at a place, as the host gives it now. The catalog has the last word. */
export function sourceOf({ confirmation, given }: CardLink, call: Call, name: string): Source | undefined {
  const { catalog, request } = given();
  const { id } = confirmation.request;
  const tools = isObject(request) && (idOf(request) ?? id) === id && Array.isArray(request.tools) ? request.tools : [];
  const tool = tools[confirmation.rows.findIndex((row) => row.call.key === call.key)];
  const entries = [isObject(catalog) && own(catalog, call.name), isObject(tool) && tool.name === call.name && tool];
  const choicesIn = (entry?: Json): [string, unknown][] =>
    isObject(entry) && isObject(entry.choices) ? Object.entries(entry.choices) : [];
  const source = entryFor(new Map(entries.toReversed().flatMap(choicesIn)), name);
  return typeof source === 'function' ? (source as ChoiceSearch) : entryFor(listsOf(call), name);
}

/** Runs a host's search. It rejects once `signal` aborts or the time is up, also where the host takes no notice. */
export async function search(find: ChoiceSearch, query: string, wanted?: AbortSignal): Promise<Choice[]> {
  // Firefox 121 has no AbortSignal.any.
  const controller = new AbortController();
  for (const cause of [AbortSignal.timeout(SEARCH_TIMEOUT_MS), wanted]) {
    cause?.addEventListener('abort', () => controller.abort(cause.reason));
  }
  const { signal } = controller;
  const aborted = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason as Error)));
  try {
    return checkChoices(await Promise.race([aborted, (async () => find(query, { signal }))()]), 'choices');
  } catch (error) {
    if (!wanted?.aborted) console.warn('[tool-confirmation] A search for choices failed.', error);
    throw error;
  }
}
