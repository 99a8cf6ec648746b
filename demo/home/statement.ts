import type { StatementLine } from '../bank/index.js';

function lineOf({ tool, args }: StatementLine): HTMLElement {
  const values = Object.entries(args).map(([name, value]) => `${name}: ${String(value)}`);
  const line = document.createElement('li');
  line.append(
    Object.assign(document.createElement('b'), { textContent: tool }),
    ' ',
    Object.assign(document.createElement('span'), { textContent: values.join(', ') }),
  );
  return line;
}

/** Gives a function that redraws the statement. Only the latest reading is drawn, since answers can overtake. */
export function statementView(list: HTMLElement, read: () => Promise<StatementLine[]>): () => Promise<void> {
  let readings = 0;
  return async () => {
    const reading = ++readings;
    const lines = await read().then(
      (statement) => statement.map(lineOf),
      () => [Object.assign(document.createElement('li'), { textContent: 'The statement could not be read.' })],
    );
    if (reading !== readings) return;
    list.replaceChildren(...lines);
    if (list.scrollHeight > list.clientHeight) list.tabIndex = 0;
  };
}
