/** Runs in the page, and looks through open shadow roots. */
export function installProbes({ html, src, input, properties, messages }) {
  const roots = (root = document.body) => [
    root,
    ...[...root.querySelectorAll('*')].flatMap((element) => (element.shadowRoot ? roots(element.shadowRoot) : [])),
  ];
  const query = (selector) => roots().flatMap((root) => [...root.querySelectorAll(selector)]);
  const usable = (selector) => query(selector).find((element) => !element.disabled && element.getClientRects().length);
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const text = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    return node.localName === 'style'
      ? ''
      : [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].map(text).join('');
  };

  window.HISTORY = messages;
  window.probe = {
    frame,
    has: (word) => roots().some((root) => root.textContent.includes(word)),
    isUsable: (selector) => !!usable(selector),
    focus: (selector) => usable(selector).focus(),
    centre(selector) {
      const box = usable(selector).getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    },
    async mount() {
      document.body.innerHTML = html;
      Object.assign(document.body.firstElementChild, { initialMessages: messages }, properties);
      await new Promise((onload, reject) => {
        const onerror = () => reject(new Error(`Cannot load ${src}`));
        document.head.append(Object.assign(document.createElement('script'), { type: 'module', src, onload, onerror }));
      });
      do await frame();
      while (!usable(input));
    },
    snapshot: () => ({
      text: text(document.body),
      elements: {
        heading: query('h1,h2,h3,h4,h5,h6,[role=heading]').length,
        li: query('li').length,
        pre: query('pre').length,
        td: query('td,[role=cell]').length,
      },
    }),
  };
}
