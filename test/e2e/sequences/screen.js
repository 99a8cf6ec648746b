// Runs in the page. It reads what a tab shows, and presses its buttons.
const all = (selector, root = document) => [
  ...root.querySelectorAll(selector),
  ...[...root.querySelectorAll('assistant-chat, tool-confirmation')].flatMap(({ shadowRoot }) =>
    shadowRoot ? all(selector, shadowRoot) : [],
  ),
];
const within = (node) => [...(node.shadowRoot ?? node).childNodes].flatMap((child) => [child, ...within(child)]);
const textOf = (element) =>
  within(element)
    .flatMap((node) => (node.nodeType === Node.TEXT_NODE ? node.data : []))
    .join(' ');
const labelOf = (button) => button.dataset.testid ?? button.ariaLabel ?? button.textContent.trim();
/** A checkbox is offered only until it is ticked. */
const controls = () => all('button, [data-testid^=remember-]:not(:checked)');
const buttonFor = (label) => controls().findLast((button) => labelOf(button) === label);
const frame = () => new Promise((resolve) => setTimeout(resolve, 15));

async function until(find) {
  for (let tries = 0; tries < 400 && !find(); tries++) await frame();
  return find();
}

function rows() {
  return all('[data-status]').map((row) => {
    const text = textOf(row);
    const amount = /Pay\s+payee\w+\s+(\d+)/.exec(text)?.[1];
    const ticked = row.querySelector('[data-testid^=tool-]')?.checked ?? true;
    return {
      payee: /payee\d+[ab]/.exec(text)?.[0],
      amount: amount && Number(amount),
      status: row.dataset.status,
      ticked,
      remembered: !!row.querySelector('[data-testid^=remember-]')?.checked,
      granted: text.includes('Without asking'),
    };
  });
}

function type(field, text) {
  field.value = text;
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
}

window.person = {
  async look() {
    await customElements.whenDefined('assistant-chat');
    await frame();
    const buttons = controls().map(labelOf);
    return { rows: rows(), buttons, busy: buttons.includes('Stop') };
  },

  read: () => textOf(document.body).replace(/\s+/g, ' '),

  /** Gives the rows as they were when the button was pressed, or nothing if it went away first. */
  async press(label) {
    await until(() => !buttonFor(label)?.disabled);
    const button = buttonFor(label);
    if (!button || button.disabled) return undefined;
    const seen = rows();
    button.click();
    return seen;
  },

  async send(text) {
    const field = await until(() => all('[data-testid=chat-input]')[0]);
    type(field, text);
    field.dispatchEvent(
      new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, composed: true, cancelable: true }),
    );
  },

  async edit(amount) {
    const find = () => all('[data-testid=field-pay-amount]').at(-1);
    if (!find()?.checkVisibility()) await this.press('edit-pay');
    const field = await until(() => find() ?? !buttonFor('edit-pay'));
    if (field instanceof Element) type(field, String(amount));
  },
};
