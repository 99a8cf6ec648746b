// Prints Markdown tables.
export const row = (...cells: unknown[]): void => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

export const median = (figures: number[]): number => figures.toSorted((a, b) => a - b)[figures.length >> 1]!;
