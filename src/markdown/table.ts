import type { Table } from './tokens.js';

/** The text of each cell in a row. The last of so many `columns` takes those that are left over. */
export function cellsOf(row: string, columns = Infinity): string[] {
  const cells = row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll('\\|', '|'));
  if (cells.length > columns)
    cells.push(
      cells
        .splice(columns - 1)
        .filter(Boolean)
        .join(' | '),
    );
  return cells;
}

/** The table that two lines start, if the second is a row of dashes with a cell for each of the first. */
export function tableFrom(header: string, dashes: string): Table | undefined {
  const cells = cellsOf(dashes);
  if (!cells.every((cell) => /^:?-+:?$/.test(cell)) || cells.length !== cellsOf(header).length) return undefined;
  const aligns = cells.map((cell) => (cell.endsWith(':') ? (cell[0] === ':' ? 'center' : 'right') : undefined));
  return { type: 'table', children: [{ text: header }], aligns };
}
