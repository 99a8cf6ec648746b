// The page's own drawing of a result. The chat shows it in the call's row.
import type { AssistantChat, ChatCall } from 'tool-confirmation';
import { dollars, type Spending } from '../bank/spending.js';

function chartOf({ slot, output }: ChatCall<Spending>): HTMLElement {
  const chart = Object.assign(document.createElement('ul'), { slot, className: 'spending', lang: 'en', dir: 'ltr' });
  const { months } = output!;
  const most = Math.max(...months.map(({ spent }) => spent));
  for (const { month, spent } of months) {
    const line = chart.appendChild(document.createElement('li'));
    line.style.setProperty('--share', `${(100 * spent) / most}%`);
    line.append(
      Object.assign(document.createElement('span'), { textContent: month }),
      Object.assign(document.createElement('b'), { textContent: dollars(spent) }),
    );
  }
  return chart;
}

/** Keeps a chart in the chat for each review of spending. */
export function drawSpending(chat: AssistantChat): void {
  const draw = (): void => {
    const calls = chat.calls as ChatCall<unknown>[] as ChatCall<Spending>[];
    // A result that full storage has cut short is text.
    const reviews = calls.filter(({ name, output }) => name === 'review_spending' && output?.months);
    for (const chart of chat.querySelectorAll('.spending')) {
      if (!reviews.some(({ slot }) => slot === chart.slot)) chart.remove();
    }
    chat.append(...reviews.filter(({ slot }) => !chat.querySelector(`[slot="${slot}"]`)).map(chartOf));
  };
  chat.addEventListener('assistant-calls', draw);
  draw();
}
