import { createAssistant, type Assistant } from 'tool-confirmation/core';
import { bankScript } from './script.js';
import { bankTools, type StatementLine } from './tools.js';

export type { StatementLine };

export interface BankOptions {
  /** Keeps the statement across reloads, such as `sessionStorage`. */
  storage?: Pick<Storage, 'getItem' | 'setItem'>;
  /** Called after each new line of the statement. */
  onChange?(): void;
}

const STORAGE_KEY = 'demo-bank-statement';

/** The bank with no server: its tools and its scripted model run in the page. Use it as a chat's `transport`. */
export function bankAssistant({ storage, onChange }: BankOptions = {}): Assistant & { statement(): StatementLine[] } {
  const lines: StatementLine[] = JSON.parse(storage?.getItem(STORAGE_KEY) ?? '[]');
  const tools = bankTools((line) => {
    storage?.setItem(STORAGE_KEY, JSON.stringify([...lines, line]));
    lines.push(line);
    if (onChange) queueMicrotask(onChange);
  });
  return { ...createAssistant({ tools, provider: bankScript(), exposeErrors: false }), statement: () => [...lines] };
}
