import type * as z from 'zod/mini';

/** What a page keeps for as long as its tab, so that Back and a reload find it as it was left. */
export interface PageState<State> {
  /** Absent on a first visit, and where what was stored does not fit the schema. */
  restored?: State;
  save(state: State): void;
}

/** Storage may be blocked, full or damaged. The page then works from memory. */
function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function pageState<State>(key: string, schema: z.ZodMiniType<State>): PageState<State> {
  const read = (): string | undefined => orNothing(() => sessionStorage.getItem(key)) ?? undefined;
  let known = read();
  // Back can revive this page from memory after a later visit to it has changed the state.
  addEventListener('pageshow', ({ persisted }) => persisted && read() !== known && location.reload());
  return {
    restored: orNothing(() => schema.parse(JSON.parse(known ?? ''))),
    save(state) {
      orNothing(() => sessionStorage.setItem(key, JSON.stringify(state)));
      known = read();
    },
  };
}
