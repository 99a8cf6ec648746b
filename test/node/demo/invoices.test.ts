import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { restateSeats, sampleBooks, selectionOf } from '../../../demo/invoices/books.js';
import { invoiceCollectors } from '../../../demo/invoices/collectors.js';
import { correctionTools } from '../../../demo/invoices/correction.js';
import { correctionScript } from '../../../demo/invoices/script.js';
import { createAssistant, templateProvider } from '../../../src/core.js';
import { Client } from '../assistant/support/client.js';

const ALL = [true, true, true];

/** The invoices page, with March selected. */
function openDesk() {
  const books = sampleBooks();
  const march = books.invoices[2];
  const assistant = createAssistant({
    collectors: invoiceCollectors(books),
    tools: correctionTools(books, () => {}),
    provider: templateProvider({ script: correctionScript(books) }),
    exposeErrors: false,
  });
  let client = new Client(assistant);
  return {
    books,
    march,
    ask(text = 'Correct this invoice', selected = [march]) {
      client.context = selectionOf(selected, books);
      return client.send(text);
    },
    decide: (asked, answers) => client.decide(asked.verdict(answers)),
    newConversation: () => void (client = new Client(assistant)),
    credits: () => books.journal.flatMap((line) => /^Credited €(\d+)/.exec(line)?.[1] ?? []).map(Number),
  };
}

const stepsOf = ({ calls }) => calls.map(({ name, config }) => [name, config.seats ?? config.amount].join(' ').trim());

describe("The invoices' corrections", () => {
  for (const [seats, steps] of [
    [10, []],
    [12, []],
    [14, ['correct_seats 12', 'issue_credit 18', 'send_invoice']],
  ]) {
    it(`are planned from the current figures after March became ${seats} seats under a plan`, async () => {
      const { books, march, ask, decide } = openDesk();
      const asked = await ask();
      restateSeats(march, seats);
      await decide(asked, ALL);
      assert.deepEqual([stepsOf(await ask()), books.journal], [steps, []]);
    });
  }

  for (const [ticks, rest] of [
    [
      [true, false, false],
      ['issue_credit 27', 'send_invoice'],
    ],
    [[true, true, false], ['send_invoice']],
  ]) {
    it(`go on with ${rest.join(' and ')} in a new conversation`, async () => {
      const { ask, decide, newConversation, credits } = openDesk();
      await decide(await ask(), ticks);
      newConversation();
      const asked = await ask();
      assert.deepEqual(stepsOf(asked), rest);
      await decide(asked, ALL);
      assert.deepEqual([credits(), stepsOf(await ask())], [[27], []]);
    });
  }

  for (const [seats, owed] of [
    [13, 18],
    [10, 45],
  ]) {
    it(`credit €${owed} where the plan's seats are edited to ${seats}`, async () => {
      const { march, ask, decide, credits } = openDesk();
      const { ends } = await decide(await ask(), [{ config: { invoice: march.id, seats } }, true, true]);
      assert.deepEqual(
        ends.map(({ status }) => status),
        ['succeeded', 'failed', 'skipped'],
      );
      assert.match(ends[1].text, new RegExp(`€${owed} is owed, not €27`));
      await decide(await ask(), ALL);
      assert.deepEqual([march.seats, credits()], [seats, [owed]]);
    });
  }

  for (const text of ['Do not correct this', 'Don’t fix it', 'Is this correct?', 'Did you credit it?']) {
    it(`are not planned for "${text}"`, async () => assert.deepEqual(stepsOf(await openDesk().ask(text)), []));
  }

  it('can always be finished, and credit no more than was overpaid', async () => {
    const seats = fc.integer({ min: 9, max: 17 });
    const action = fc.record({
      ticked: fc.integer({ min: 0, max: 3 }),
      edit: fc.option(seats),
      restated: fc.option(seats, { freq: 2 }),
      withApril: fc.boolean(),
      isNew: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(action, { maxLength: 5 }), async (actions) => {
      const { books, march, ask, decide, newConversation, credits } = openDesk();
      const overpaid = () => (march.paidSeats - march.seats) * books.contract.seatPrice;
      const credited = () => credits().reduce((sum, amount) => sum + amount, 0);
      for (const { ticked, edit, restated, withApril, isNew } of actions) {
        if (isNew) newConversation();
        const asked = await ask(undefined, withApril ? books.invoices.slice(2) : [march]);
        if (restated) restateSeats(march, restated);
        const answers = asked.calls.map(({ name, config }, at) =>
          at < ticked && edit && name === 'correct_seats' ? { config: { ...config, seats: edit } } : at < ticked,
        );
        const before = credited();
        if (asked.request) await decide(asked, answers);
        if (credited() > before) assert.equal(credited(), overpaid());
      }
      for (let round = 0, asked; (asked = await ask()).request; round++) {
        assert.ok(round < 2);
        await decide(asked, ALL);
      }
      assert.ok(march.seats <= books.contract.seats && !march.hasUnsentCorrection && credited() >= overpaid());
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
