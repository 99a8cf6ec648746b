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

/** Runs work on half of the steps that are left, so that it cannot starve what comes after it. */
export function withHalfBudget<T>(work: () => T): T {
  return withBudget(() => {
    const kept = (left = left! / 2);
    try {
      return work();
    } finally {
      left += kept;
    }
  });
}

/** Counts steps before they are taken, and throws {@link OverBudget} where too few are left. */
export function spend(steps: number): void {
  if (left === undefined) return;
  if (!(steps <= left)) throw new OverBudget();
  left -= steps;
}
