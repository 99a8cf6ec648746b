import 'tool-confirmation';
import type { StatementLine } from '../bank/index.js';
import { searchPayees } from '../bank/saved-payees.js';
import { logEvents } from '../shared/event-log.js';
import { onPress } from '../shared/on-press.js';
import { receiptPhoto } from './receipt-photo.js';
import { drawSpending } from './spending-chart.js';
import { statementView } from './statement.js';

const STATEMENT_POLL_MS = 3000;

const chat = document.querySelector('assistant-chat')!;
const samples = chat.querySelector<HTMLElement>('.samples')!;

chat.catalog = { transfer_funds: { choices: { recipient: searchPayees } } };

let readStatement = async (): Promise<StatementLine[]> => (await fetch('/api/statement')).json();

// The static site has no server, so the same tools run in the page.
if (import.meta.env.PROD) {
  // Until the bank has loaded, the list of conversations would be asked of the endpoint.
  chat.history = false;
  const bank = (await import('../bank/index.js')).bankAssistant({ storage: sessionStorage });
  chat.transport = bank;
  chat.history = true;
  readStatement = async () => bank.statement();
}

if (import.meta.env.DEMO_MODEL) {
  document.querySelector('#model-note')!.textContent =
    `This demo's model is ${import.meta.env.DEMO_MODEL}, and its money is not real.`;
}

const showStatement = statementView(
  document.querySelector('#statement')!,
  document.querySelector('#statement-fault')!,
  readStatement,
);

let isSendingSample = false;

function showSamples(): void {
  samples.hidden = isSendingSample || chat.confirmation.pendingToolsList.length > 0;
}

for (const button of samples.querySelectorAll('button')) {
  onPress(button, async () => {
    isSendingSample = true;
    showSamples();
    chat.focus({ preventScroll: true });
    if ('photo' in button.dataset) await chat.send('Here is my receipt', { files: [await receiptPhoto()] });
    else await chat.send(button.textContent.replace(/\s+/g, ' '));
    isSendingSample = false;
    showSamples();
  });
}

for (const type of ['assistant-status', 'assistant-error']) chat.addEventListener(type, showStatement);
// A call can end with no word to this page: its answer is lost, or another tab made it.
setInterval(() => document.hidden || showStatement(), STATEMENT_POLL_MS);
document.addEventListener('visibilitychange', () => document.hidden || showStatement());
for (const type of ['assistant-pending', 'assistant-message', 'assistant-conversation', 'assistant-error', 'cancel']) {
  chat.addEventListener(type, showSamples);
}
drawSpending(chat);
logEvents(chat, document.querySelector('#events')!);
showSamples();
void showStatement();
