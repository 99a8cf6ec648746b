import 'tool-confirmation';
import 'tool-confirmation/inbox';
import { statementView } from '../home/statement.js';

const STATEMENT_POLL_MS = 2000;

function start(): void {
  const template = document.querySelector('template')!;
  template.replaceWith(template.content);
  const showStatement = statementView(
    document.querySelector('#statement')!,
    document.querySelector('#statement-fault')!,
    async () => (await fetch('/api/shop-statement')).json(),
  );
  setInterval(() => document.hidden || showStatement(), STATEMENT_POLL_MS);
  void showStatement();
}

// Roles mean nothing without a server, and the static site has none.
if (import.meta.env.PROD) document.querySelector<HTMLElement>('#no-server')!.hidden = false;
else start();
