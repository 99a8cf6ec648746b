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

/** Gives a function that brings the statement up to date, newest first. `fault` is shown while it cannot be read. */
export function statementView(
  list: HTMLElement,
  fault: HTMLElement,
  read: () => Promise<StatementLine[]>,
): () => Promise<void> {
  let started = 0;
  let drawn = 0;
  return async () => {
    const reading = ++started;
    const lines = await read()
      .then((statement) => statement.map(lineOf).reverse())
      .catch(() => undefined);
    // Answers can overtake.
    if (reading < drawn) return;
    drawn = reading;
    fault.hidden = !!lines;
    list.classList.toggle('current', !!lines);
    // An unchanged statement is left alone, for someone who is scrolling through it.
    if (!lines || lines.map((line) => line.textContent).join('') === list.textContent) return;
    list.replaceChildren(...lines);
    list.scrollTop = 0;
    if (list.scrollHeight > list.clientHeight) list.tabIndex = 0;
  };
}
