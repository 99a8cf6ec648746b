import 'tool-confirmation';
import { createAssistant, templateProvider } from 'tool-confirmation/core';
import * as z from 'zod/mini';
import { onPress } from '../shared/on-press.js';
import { pageState } from '../shared/page-state.js';
import { booksSchema, sampleBooks, selectionOf } from './books.js';
import { invoiceCollectors } from './collectors.js';
import { correctionTools } from './correction.js';
import { correctionScript } from './script.js';
import { invoiceTable } from './table.js';
import { invoiceTemplates } from './templates.js';

const kept = pageState('demo-invoices', z.object({ books: booksSchema, selected: z.array(z.string()) }));
const books = kept.restored?.books ?? sampleBooks();
const chat = document.querySelector('assistant-chat')!;
const table = invoiceTable(document.querySelector('table')!, books, update);
const outage = document.querySelector<HTMLInputElement>('#outage')!;

function update(): void {
  const selected = table.selected();
  kept.save({ books, selected: selected.map(({ id }) => id) });
  table.refresh();
  outage.checked = books.usageServiceDown;
  chat.pageContext = selectionOf(selected, books);
  const lines = books.journal.map((textContent) => Object.assign(document.createElement('li'), { textContent }));
  document.querySelector('#journal')!.replaceChildren(...lines);
}

function startOver(): void {
  const { invoices, ...rest } = sampleBooks();
  chat.newConversation();
  Object.assign(books, rest);
  // The table's rows hold these objects.
  books.invoices.forEach((invoice, at) => Object.assign(invoice, invoices[at]));
  table.select([]);
  table.highlight(undefined);
  update();
}

chat.transport = createAssistant({
  collectors: invoiceCollectors(books),
  tools: correctionTools(books, update),
  provider: [
    { name: 'Language model', available: false },
    templateProvider({ templates: invoiceTemplates, script: correctionScript(books) }),
  ],
  exposeErrors: false,
  onError: console.warn,
});

chat.addEventListener('assistant-navigate', ({ detail }) => {
  table.highlight((detail.evidence.target as { row: string }).row);
});
outage.addEventListener('change', () => {
  books.usageServiceDown = outage.checked;
  update();
});
for (const button of document.querySelectorAll<HTMLElement>('.steps button')) {
  onPress(button, () => {
    chat.scrollIntoView({ block: 'nearest' });
    return chat.send(button.textContent);
  });
}
onPress(document.querySelector('#start-over')!, startOver);
table.select(kept.restored?.selected ?? []);
update();
