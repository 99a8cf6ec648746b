// What is left of a card when the page is reloaded.
import assert from 'node:assert/strict';
import { expectReceipt, RAN, transfer, type Scenario } from './scenario.js';

export const reloads: Record<string, Scenario> = {
  async reload(visitor) {
    const { page } = visitor;
    const answers = () => page.locator('[part=assistant-message]').count();
    await visitor.askToPay(200, 'Bob');
    const said = await answers();
    const sent = visitor.posts.length;
    await page.reload();
    await visitor.card.waitFor();
    await visitor.idle();
    await visitor.seeCard(200, 'Bob');
    assert.equal(await answers(), said, 'A reload should neither repeat nor lose an answer.');
    visitor.expectRuns();

    const decision = await visitor.confirm();
    visitor.expectRuns(transfer(200, 'Bob'));
    const { label } = await expectReceipt(visitor, RAN);
    const saidSince = await answers();
    await page.reload();
    await visitor.greet();
    await expectReceipt(visitor, [label], RAN);
    assert.equal(await answers(), saidSince + 1, 'A reload should neither repeat nor lose an answer.');
    const unasked = visitor.posts.slice(sent).filter((post) => !decision.includes(post));
    for (const body of unasked.map((post) => post.postData() ?? '').filter((body) => !body.includes('Hello'))) {
      assert.doesNotMatch(body, /Bob|approved|confirmed/, 'A reload should send no message or decision again.');
    }
    await visitor.expectNoError();
  },

  async 'lost-result'(visitor) {
    const { page } = visitor;
    await visitor.askToPay(200, 'Bob');
    // The server does all its work, and the page never hears of it.
    const { handled } = await visitor.intercept((route) => route.fetch());
    await visitor.pressConfirm();
    await handled;
    visitor.expectRuns(transfer(200, 'Bob'));
    await page.reload();
    await page.getByTestId('tool-confirmation').first().waitFor();
    await visitor.idle();
    assert.equal(await visitor.card.count(), 0, 'Confirm should not be offered again.');
    await visitor.greet();
    const { status } = await expectReceipt(visitor, [...RAN, 'Outcome unknown']);
    return { lostResult: status === 'succeeded' ? 'recovered' : 'unknown' };
  },
};
