/** The tokens that a model has read and written. A count that it did not report is left out. */
export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
}

/** The sum of two reports, or nothing while neither has a count. */
export function addUsage(total: Usage | undefined, more: Usage | undefined): Usage | undefined {
  for (const kind of ['inputTokens', 'outputTokens'] as const) {
    if (Number.isFinite(more?.[kind])) total = { ...total, [kind]: (total?.[kind] ?? 0) + more![kind]! };
  }
  return total;
}
