import type { CallState } from './card-state.js';

type Relation = NonNullable<CallState['because']>['relation'];

/** Every key reached from `start`, each with the key from which it was reached. */
function reach(
  rows: readonly CallState[],
  start: string[],
  direction: 'dependencies' | 'dependents',
): Map<string, string> {
  const next = new Map<string, string[]>(rows.map(({ call }) => [call.key, []]));
  for (const { call, status } of rows) {
    // A call that has run needs nothing more.
    for (const needed of status === 'succeeded' ? [] : (call.dependsOn ?? [])) {
      if (direction === 'dependencies') next.get(call.key)?.push(needed);
      else next.get(needed)?.push(call.key);
    }
  }
  const reached = new Map(start.map((key) => [key, key]));
  for (const [key] of reached) {
    for (const other of next.get(key) ?? []) if (!reached.has(other)) reached.set(other, key);
  }
  return reached;
}

const keysWhere = (rows: readonly CallState[], test: (row: CallState) => unknown): string[] =>
  rows.filter(test).map(({ call }) => call.key);

/** The calls whose tick cannot move: `on` because they are required, `off` because they cannot run. */
export function fixedTicks(rows: readonly CallState[]): { on: Map<string, string>; off: Map<string, string> } {
  const required = keysWhere(rows, ({ call }) => call.required);
  const stuck = keysWhere(rows, ({ status }) => status !== 'pending' && status !== 'succeeded');
  return { on: reach(rows, required, 'dependencies'), off: reach(rows, stuck, 'dependents') };
}

function tick(row: CallState, selected: boolean, relation: Relation, key: string): CallState {
  return { ...row, selected, because: key === row.call.key ? undefined : { relation, key } };
}

/** Brings the ticks in line with the rules: fixed ticks hold, and no call is ticked without what it needs. */
export function settleTicks(rows: readonly CallState[]): CallState[] {
  const { on, off } = fixedTicks(rows);
  const fixed = rows.map((row) => {
    const { key } = row.call;
    if (row.status === 'succeeded' || off.has(key)) return tick(row, false, 'needs', off.get(key) ?? key);
    if (on.has(key)) return tick(row, true, 'neededBy', on.get(key)!);
    // A lone call has no checkbox: its buttons are the choice.
    return rows.length === 1 ? { ...row, selected: true } : row;
  });
  const unticked = keysWhere(fixed, ({ selected, status }) => !selected && status !== 'succeeded');
  const lacking = reach(fixed, unticked, 'dependents');
  return fixed.map((row) => {
    const needed = lacking.get(row.call.key);
    return row.selected && needed !== undefined ? tick(row, false, 'needs', needed) : row;
  });
}

/** Ticks calls together with what they need, or unticks them together with what needs them. */
export function setTicks(rows: readonly CallState[], keys: string[], selected: boolean): CallState[] {
  const { on, off } = fixedTicks(rows);
  const movable = keys.filter((key) => !off.has(key) && !on.has(key));
  const reached = reach(rows, movable, selected ? 'dependencies' : 'dependents');
  return settleTicks(
    rows.map((row) => {
      const cause = reached.get(row.call.key);
      if (cause !== undefined && row.selected !== selected)
        return tick(row, selected, selected ? 'neededBy' : 'needs', cause);
      // The call that moved this tick has moved back, so the reason no longer holds.
      return row.because && reached.has(row.because.key) && row.selected !== selected
        ? { ...row, because: undefined }
        : row;
    }),
  );
}

/** Whether the ticks allow a confirmation: one at least, and no required call that cannot run. */
export function ticksAllowConfirm(rows: readonly CallState[]): boolean {
  return (
    rows.some(({ selected }) => selected) &&
    rows.every(({ call, selected, status }) => !call.required || selected || status === 'succeeded')
  );
}
