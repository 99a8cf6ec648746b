/** How many steps one piece of work may take. A step is about as long as matching one character. */
export const MAX_STEPS = 4_000_000;

/** The work was given up, because it would have kept the page or the server from doing anything else. */
export class OverBudget extends Error {}

/** The steps that the work under way has left. */
let left: number | undefined;

/** Runs work on steps of its own. What it takes is not charged to the work around it. */
export function withOwnBudget<T>(work: () => T, steps = MAX_STEPS): T {
  const outer = left;
  left = steps;
  try {
    return work();
  } finally {
    left = outer;
  }
}

/** Runs work on the steps of the work under way, or on new ones if there is none. */
export function withBudget<T>(work: () => T): T {
  return left === undefined ? withOwnBudget(work) : work();
}

/** Counts steps, and throws {@link OverBudget} once they have run out. */
export function spend(steps: number): void {
  if (left !== undefined && (left -= steps) < 0) throw new OverBudget();
}
