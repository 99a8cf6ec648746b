import type { Finding } from './findings.js';

const editor = document.querySelector('textarea')!;
const list = document.querySelector('#findings')!;
/** A textarea cannot colour a line, so an invisible copy of its text lies behind it. */
const backdrop = document.querySelector('.backdrop')!;

const element = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, textContent = ''): HTMLElementTagNameMap[Tag] =>
  Object.assign(document.createElement(tag), { textContent });

function goTo(line: number): void {
  const lines = editor.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const caret = start + Math.max(0, lines[line - 1]?.search(/\S/) ?? 0);
  editor.setSelectionRange(caret, caret);
  editor.focus();
  const mark = backdrop.querySelector<HTMLElement>(`[data-line="${line}"]`);
  if (!mark) return;
  editor.scrollTop = mark.offsetTop - editor.clientHeight / 2;
  backdrop.scrollTop = editor.scrollTop;
  mark.scrollIntoView({ block: 'nearest' });
}

function itemOf({ message, line }: Finding): HTMLElement {
  const item = element('li');
  if (line) {
    const button = Object.assign(element('button', `Line ${line}`), { className: 'chip' });
    button.addEventListener('click', () => goTo(line));
    item.append(button, ' ');
  }
  item.append(element('span', message));
  return item;
}

/** Takes the marks off the lines, which move as the person types. */
export function clearMarks(): void {
  backdrop.replaceChildren();
}

/** Lists the findings under the editor, and marks their lines in it. */
export function showFindings(findings: Finding[]): void {
  const items = findings.map(itemOf);
  // The list is a live region, which would be read out again at each pause.
  if (items.map((item) => item.textContent).join('') !== list.textContent) list.replaceChildren(...items);

  clearMarks();
  const marked = new Set(findings.map(({ line }) => line));
  for (const [index, text] of findings.length ? editor.value.split('\n').entries() : []) {
    const row = element(marked.has(index + 1) ? 'mark' : 'div');
    Object.assign(row.dataset, { line: index + 1, text: text || ' ' });
    backdrop.append(row);
  }
  backdrop.scrollTop = editor.scrollTop;
}

editor.addEventListener('scroll', () => (backdrop.scrollTop = editor.scrollTop));
