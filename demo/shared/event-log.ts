const EVENTS = [
  'confirm',
  'cancel',
  'assistant-message',
  'assistant-conversation',
  'assistant-pending',
  'assistant-status',
  'assistant-turn',
  'assistant-link',
  'assistant-navigate',
  'assistant-toggle',
  'assistant-feedback',
  'assistant-error',
];
const KEPT_LINES = 100;

function detailText(detail: unknown): string {
  return JSON.stringify(detail, (_, value: unknown) => (typeof value === 'bigint' ? `${value}n` : value));
}

/** Lists the widget's DOM events as they reach `source`, newest first. */
export function logEvents(source: EventTarget, list: HTMLElement): void {
  for (const type of EVENTS) {
    source.addEventListener(type, (event) => {
      const name = Object.assign(document.createElement('b'), { textContent: type });
      const line = document.createElement('li');
      line.append(name, ' ', detailText((event as CustomEvent).detail));
      list.prepend(line);
      list.children[KEPT_LINES]?.remove();
    });
  }
}
