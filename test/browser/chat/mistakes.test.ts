import { expect } from '@open-wc/testing';
import { chatAsking } from '../support/chat.js';
import { byId, statusOf, textOf, until } from '../support/widget.js';

const script = (text) => `<script type="application/json">${text}</script>`;
const booking = (extra = {}) => ({ tools: [{ name: 'book', config: { guests: 2 }, ...extra }] });

describe('mistakes of an integrator', () => {
  for (const [text, cause] of [
    [' ', 'blank'],
    ['{"tools": {"book": {"blocked": true}}}', 'catalog.tools.book is in the wrong place'],
    ['{"book": {"bloked": true}}', 'Did you mean "blocked"?'],
  ]) {
    it(`block the call until the catalog is mended: ${cause}`, async () => {
      const { chat } = await chatAsking(booking(), {}, script(text));
      expect(statusOf(chat, 'book')).to.equal('blocked');
      expect(textOf(byId(chat, 'error'))).to.include(cause);

      chat.querySelector('script').textContent = '```json\n{"book": {"risk": "low"}} // Mended\n```';
      await until(() => statusOf(chat, 'book') === 'pending' && !byId(chat, 'error'), 'The call stayed blocked');
    });
  }

  it('are each named once on the console, with debug', async () => {
    const { warn, debug } = console;
    const warnings = [];
    console.warn = (text) => String(text).startsWith('[assistant-chat]') && warnings.push(text);
    console.debug = () => {};
    try {
      const request = booking({ schema: { properties: { guests: { type: 'interger' } } } });
      await chatAsking(request, {}, `debug ${script('{"book": {"titel": "Book", "editable": ["guest"]}}')}`);
      await until(() => warnings.length >= 3, 'Too few warnings came');
    } finally {
      Object.assign(console, { warn, debug });
    }
    expect(warnings.map((text) => /\] (\S+) .*mean (".*")/.exec(text).slice(1).join(' '))).to.deep.equal([
      'catalog.book.titel "title"',
      'request.tools[0].schema.properties.guests.type "integer"',
      'catalog.book.editable[0] "guests"',
    ]);
  });
});
