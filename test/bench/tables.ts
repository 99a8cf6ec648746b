// Prints Markdown tables.
export const row = (...cells: unknown[]): void => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

export const median = (figures: number[]): number => figures.toSorted((a, b) => a - b)[figures.length >> 1]!;

/** The cells that end a row of a comparison: its ratio, the most that this may be, and whether it is met. */
export const judged = (ratio: number, goal: number): unknown[] => [
  ratio.toFixed(2),
  goal,
  ratio <= goal ? 'Yes' : 'No',
];
