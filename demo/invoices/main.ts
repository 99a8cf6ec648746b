import 'tool-confirmation';
import { createAssistant, templateProvider } from 'tool-confirmation/core';
import { sampleBooks, selectionOf } from './books.js';
import { invoiceCollectors } from './collectors.js';
import { correctionScript, correctionTools } from './correction.js';
import { invoiceTable } from './table.js';
import { invoiceTemplates } from './templates.js';

const books = sampleBooks();
const chat = document.querySelector('assistant-chat')!;
const table = invoiceTable(document.querySelector('table')!, books, show);
const outage = document.querySelector<HTMLInputElement>('#outage')!;

function show(): void {
  table.refresh();
  chat.pageContext = selectionOf(table.selected());
  const lines = books.journal.map((textContent) => Object.assign(document.createElement('li'), { textContent }));
  document.querySelector('#journal')!.replaceChildren(...lines);
}

chat.transport = createAssistant({
  collectors: invoiceCollectors(books),
  tools: correctionTools(books),
  provider: [
    { name: 'Language model', available: false },
    templateProvider({ templates: invoiceTemplates, script: correctionScript(books) }),
  ],
  onError: console.warn,
});

chat.addEventListener('assistant-navigate', ({ detail }) => {
  table.highlight((detail.evidence.target as { row: string }).row);
});
chat.addEventListener('assistant-status', ({ detail }) => detail.status === 'succeeded' && show());
outage.addEventListener('change', () => (books.usageServiceDown = outage.checked));
for (const button of document.querySelectorAll('.steps button')) {
  button.addEventListener('click', () => {
    chat.scrollIntoView({ block: 'nearest' });
    void chat.send(button.textContent);
  });
}
show();
