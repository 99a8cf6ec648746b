// What depends on the browser: drawing, focus, keys and layout. test/e2e/widget/inbox.test.ts has the rest.
import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import '../../../src/inbox.js';
import {
  allById,
  armed,
  button,
  byId,
  deepAll,
  expectAccessible,
  focused,
  statusOf,
  textOf,
  until,
} from '../support/widget.js';

async function inboxWith(amounts, style = '') {
  const role = `role${crypto.randomUUID().replace(/[^a-f]/g, '')}`;
  const endpoint = `/office/${role}`;
  for (const amount of amounts) await fetch(`${endpoint}/ask/${amount}`);
  const inbox = await fixture(
    `<approval-inbox endpoint="${endpoint}" headers='{"x-user": "${role}-dana"}' style="${style}"></approval-inbox>`,
  );
  await until(() => allById(inbox, 'confirm-tools').length === amounts.length);
  const paid = async () => (await fetch(`${endpoint}/paid`)).json();
  return { inbox, places: deepAll(inbox, '.queue > li'), paid };
}

describe('The inbox', () => {
  it('runs an approved call once, and moves neither the next card nor the focus', async () => {
    const { inbox, places, paid } = await inboxWith([900, 700]);
    const [first, second] = places;
    const approve = await armed(first);
    expect(textOf(first)).to.match(/Requested by Ann.*Pay €900\.00/);
    await expectAccessible(inbox);

    const top = second.offsetTop;
    approve.focus();
    await sendKeys({ press: 'Enter' });
    approve.click();
    await until(() => statusOf(first, 'pay') === 'succeeded');
    expect(textOf(byId(first, 'resolution'))).to.match(/Approved by \w+-dana/);
    expect(await paid()).to.eql([900]);
    expect(second.offsetTop).to.equal(top);
    expect(first.matches(':focus-within'), 'the focus is in its place').to.equal(true);
  });

  it('keeps a reason through a reading of the list, and declines with it', async () => {
    const { inbox, paid } = await inboxWith([900]);
    button(inbox, 'Add a reason').click();
    await until(() => focused().matches('textarea, input'));
    await sendKeys({ type: 'No rec' });
    await fetch(`${inbox.endpoint}/ask/700`);
    dispatchEvent(new Event('online'));
    await until(() => allById(inbox, 'cancel-tools').length === 2);
    await sendKeys({ type: 'eipt' });
    allById(inbox, 'cancel-tools')[0].click();
    expect(textOf(await until(() => byId(inbox, 'resolution')))).to.match(/Declined by .*Reason: No receipt/);
    expect(await paid()).to.eql([]);
  });

  it('scrolls its list inside a small frame, and never sideways', async () => {
    const { inbox } = await inboxWith([901, 902, 903], 'width: 320px; height: 400px');
    const [list] = deepAll(inbox, '.body');
    expect(inbox.offsetHeight).to.equal(400);
    expect(list.getBoundingClientRect().bottom).to.be.at.most(inbox.getBoundingClientRect().bottom);
    expect(list.scrollHeight).to.be.above(list.clientHeight);
    expect(list.scrollWidth).to.equal(list.clientWidth);
  });
});
