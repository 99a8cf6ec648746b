import 'tool-confirmation';
import type { StatementLine } from '../bank/index.js';
import { logEvents } from '../shared/event-log.js';
import { statementView } from './statement.js';

const chat = document.querySelector('assistant-chat')!;
const samples = chat.querySelector<HTMLElement>('.samples')!;

let readStatement = async (): Promise<StatementLine[]> => (await fetch('/api/statement')).json();

// The static site has no server, so the same tools run in the page.
if (import.meta.env.PROD) {
  const bank = (await import('../bank/index.js')).bankAssistant({ storage: sessionStorage });
  chat.transport = bank;
  readStatement = async () => bank.statement();
}

if (import.meta.env.DEMO_MODEL) {
  document.querySelector('#model-note')!.textContent =
    `This demo's model is ${import.meta.env.DEMO_MODEL}, and its money is not real.`;
}

const showStatement = statementView(document.querySelector('#statement')!, readStatement);

function showSamples(): void {
  samples.hidden = chat.confirmation.pendingToolsList.length > 0;
}

samples.addEventListener('click', async ({ target }) => {
  const text = (target as Element).closest('button')?.textContent;
  if (!text) return;
  samples.hidden = true;
  chat.focus({ preventScroll: true });
  await chat.send(text.replace(/\s+/g, ' '));
  showSamples();
});

chat.addEventListener('assistant-status', ({ detail }) => detail.status === 'succeeded' && showStatement());
for (const type of ['assistant-pending', 'assistant-message', 'assistant-error', 'cancel']) {
  chat.addEventListener(type, showSamples);
}
logEvents(chat, document.querySelector('#events')!);
showSamples();
void showStatement();
