const payment = {
  name: 'issue_refund',
  title: 'Refund {amount} EUR',
  config: { order: 'A-1042', amount: 120, items: [{ sku: 'M-7', count: 2 }], note: null },
};
const STATUSES = [
  'confirmed',
  'queued',
  'running',
  'succeeded',
  'failed',
  'stopped',
  'declined',
  'expired',
  'skipped',
  'unknown',
];

const CARDS = [
  {
    request: {
      message: 'The item arrived damaged.',
      expiresAt: '2999-01-01T00:00:00Z',
      tools: [
        { ...payment, risk: 'medium', description: 'Returns money to the card that paid.' },
        { name: 'close_account', risk: 'high', config: { account: 'ACC\u200b123' } },
        { name: 'send_goodbye', dependsOn: ['close_account'] },
        { name: 'log_reason', required: true, risk: 'low' },
        {
          name: 'wire_abroad',
          blocked: true,
          ui: { type: 'card', children: [{ type: 'alert', variant: 'error', message: 'Over your limit.' }] },
        },
      ],
    },
  },
  {
    request: {
      tools: [
        {
          name: 'publish_page',
          risk: 'high',
          confirmLabel: 'Publish now',
          hint: 'Publish it?',
          config: { text: 'word '.repeat(200) },
        },
      ],
    },
  },
  {
    request: { id: 'r', tools: STATUSES },
    outcomes: STATUSES.map((status) => ({
      requestId: 'r',
      key: status,
      status,
      progress: 0.6,
      text: 'A word from the tool',
    })),
  },
  { request: { tools: [{ risk: 'high' }] } },
];

/** Fills a page with both elements in each of their states. */
export async function showStates(page, chatAttributes = {}) {
  await page.evaluate(
    async ({ cards, call, attributes }) => {
      const main = document.querySelector('main');
      const chat = document.createElement('assistant-chat');
      for (const pair of Object.entries({ persist: 'none', ...attributes })) chat.setAttribute(...pair);
      const turns = [
        [
          { type: 'reasoning', id: 'r', delta: 'A refund.' },
          {
            type: 'text',
            id: 't',
            delta: '## Order\n\nIt is **refundable**, see [terms](https://example.com).\n\n```js\nrefund();\n```',
          },
          { type: 'source', url: 'https://example.com', title: 'Terms' },
          { type: 'error', message: 'The model was slow.' },
        ],
        [{ type: 'request', request: { tools: [call] } }],
      ];
      chat.transport = {
        capabilities: { edits: true, reasons: true },
        async *send() {
          yield* turns.shift();
        },
      };
      main.append(
        chat,
        ...cards.map((properties) => Object.assign(document.createElement('tool-confirmation'), properties)),
      );
      await chat.send('Can I get a refund?');
      await chat.send('Refund order A-1042');
    },
    { cards: CARDS, call: payment, attributes: chatAttributes },
  );
  await page.locator('assistant-chat .markdown').waitFor();
  await page.getByText('Over your limit.').waitFor();
  await page.locator('assistant-chat').getByTestId('confirm-tools').and(page.locator(':enabled')).waitFor();
}
