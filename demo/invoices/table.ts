import { euros, restateSeats, totalOf, type Books, type Invoice } from './books.js';

export interface InvoiceTable {
  selected(): Invoice[];
  select(ids: string[]): void;
  /** Shows the books as they are now. */
  refresh(): void;
  highlight(id: string | undefined): void;
}

/** Fills a table from its row template. `onChange` follows each selection and each edit. */
export function invoiceTable(table: HTMLTableElement, books: Books, onChange: () => void): InvoiceTable {
  const template = table.querySelector('template')!;

  const rows = books.invoices.map((invoice) => {
    const row = document.importNode(template.content, true).querySelector('tr')!;
    const [box, seats] = [...row.querySelectorAll('input')] as [HTMLInputElement, HTMLInputElement];
    row.id = invoice.id;
    box.ariaLabel = `Select ${invoice.month}`;
    seats.ariaLabel = `Seats in ${invoice.month}`;
    box.addEventListener('change', onChange);
    seats.addEventListener('input', () => {
      if (!seats.validity.valid || seats.valueAsNumber === invoice.seats) return;
      restateSeats(invoice, seats.valueAsNumber);
      onChange();
    });
    seats.addEventListener('change', () => seats.reportValidity());
    seats.addEventListener('blur', () => (seats.valueAsNumber = invoice.seats));
    table.tBodies[0]!.append(row);
    return { invoice, row, box, seats };
  });

  return {
    selected: () => rows.filter(({ box }) => box.checked).map(({ invoice }) => invoice),
    select(ids) {
      for (const { invoice, box } of rows) box.checked = ids.includes(invoice.id);
    },
    refresh() {
      for (const { invoice, row, seats } of rows) {
        const texts = { ...invoice, usage: euros(invoice.usage), total: euros(totalOf(invoice, books)) };
        for (const cell of row.querySelectorAll<HTMLElement>('[data-show]')) {
          cell.textContent = String(texts[cell.dataset.show as keyof typeof texts]);
        }
        if (seats.valueAsNumber !== invoice.seats) seats.valueAsNumber = invoice.seats;
      }
    },
    highlight(id) {
      for (const { row } of rows) row.ariaCurrent = row.id === id ? 'true' : null;
      rows.find(({ row }) => row.id === id)?.row.focus();
    },
  };
}
