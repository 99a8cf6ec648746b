import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { axeFindings, idle, launch, say, statusOf, visit } from './support/browser.js';
import { startDemo } from './support/demo.js';
import { startStaticDemo } from './support/static-demo.js';

const STEPS = ['correct_seats', 'issue_credit', 'send_invoice'];
const WHY = 'Why did this bill rise?';
const CORRECT = 'Correct this invoice';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const journal = (page) => page.locator('#journal li').allTextContents();

async function confirm(page, status) {
  await page.getByTestId('confirm-tools').click();
  for (const key of STEPS) await statusOf(page, key, status);
  await idle(page);
}

for (const [title, start] of Object.entries({ 'npm start': startDemo, 'npm run build:demo': startStaticDemo })) {
  describe(`the demo of ${title}`, () => {
    let demo;
    before(async () => (demo = await start()));
    after(() => demo.close());

    async function selectMarch(t, options = {}) {
      const page = await visit(t, browser, `${demo.url}/invoices/`, { reducedMotion: 'reduce', ...options });
      await page.getByLabel('Select March').check();
      return page;
    }

    if (start === startStaticDemo)
      it('says that a second approver needs the server', async (t) => {
        const page = await visit(t, browser, `${demo.url}/approvals/`);
        await page.getByRole('heading', { name: "This page needs the demo's server" }).waitFor();
        assert.deepEqual([await page.locator('approval-inbox').count(), demo.missed], [0, []]);
      });

    it('explains a rise, leads to the row, and corrects it in three steps', async (t) => {
      const page = await selectMarch(t);
      await page.getByLabel('Select April').check();
      await press(page, WHY);
      await page.getByTestId('answer').getByText("March's bill is €183, €41 higher than February's.").waitFor();
      assert.match(await page.getByTestId('context').innerText(), /March, April invoices/);

      await page.getByTestId('evidence-INV-0211').click();
      assert.equal(await page.locator('tr[aria-current="true"]:focus').getAttribute('id'), 'INV-0211');
      await page.getByTestId('evidence-contract').click();
      await page.getByText('Seat price').waitFor();

      await press(page, CORRECT);
      await page.getByTestId('confirm-tools').click({ trial: true });
      assert.deepEqual(await journal(page), []);
      assert.match(await page.getByTestId('call-issue_credit').innerText(), /Credit €27\.00/);
      await confirm(page, 'succeeded');
      assert.deepEqual(await journal(page), [
        'INV-0312 now bills 12 seats.',
        'Credited €27 for INV-0312.',
        'Sent INV-0312 to the customer.',
      ]);
      assert.equal(await page.getByLabel('Seats in March').inputValue(), '12');
      await page.getByText('This answer is about an earlier selection').waitFor();
      assert.deepEqual(await axeFindings(page), []);
    });

    it('stops a plan whose row was edited, and runs its next version', async (t) => {
      const page = await selectMarch(t, { colorScheme: 'dark', viewport: { width: 320, height: 700 } });
      await page.getByLabel('Make the usage service fail').check();
      await press(page, WHY);
      await page.getByTestId('answer').getByText('The usage report could not be read.').waitFor();
      await press(page, CORRECT);
      await page.getByTestId('confirm-tools').waitFor();
      await page.getByLabel('Seats in March').fill('14');
      await confirm(page, 'skipped');
      assert.match(
        await page.getByTestId('call-send_invoice').innerText(),
        /“March invoice”.*seat count was 15, and is now 14/,
      );
      assert.deepEqual(await journal(page), []);

      await press(page, CORRECT);
      await page.getByText('(version 2)').waitFor();
      await confirm(page, 'succeeded');
      assert.equal((await journal(page))[1], 'Credited €18 for INV-0312.');
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      assert.deepEqual(await axeFindings(page), []);
    });

    it('finishes a plan that was confirmed in part, without its completed step', async (t) => {
      const page = await selectMarch(t);
      await press(page, CORRECT);
      await page.getByTestId('tool-issue_credit').uncheck();
      await page.getByTestId('confirm-tools').click();
      await page.getByText('1 of 3 steps ran.').first().waitFor();
      await idle(page);

      await press(page, CORRECT);
      await page.getByText('(version 2)').waitFor();
      await page.getByTestId('confirm-tools').click();
      await page.getByText('Every step ran.').first().waitFor();
      assert.deepEqual(await journal(page), [
        'INV-0312 now bills 12 seats.',
        'Credited €27 for INV-0312.',
        'Sent INV-0312 to the customer.',
      ]);
    });

    if (start === startDemo) {
      it('warns once the invoice that an answer compares with has changed', async (t) => {
        const page = await selectMarch(t);
        const warning = page.getByText('earlier selection or earlier figures');
        await press(page, WHY);
        await page.getByTestId('answer').waitFor();
        await page.getByLabel('Seats in January').fill('11');
        assert.equal(await warning.count(), 0);
        await page.getByLabel('Seats in February').fill('15');
        await warning.waitFor();
      });

      it('is as it was left after Back and a reload, until Start over', async (t) => {
        const page = await selectMarch(t);
        const seen = async () => [
          await page.getByLabel('Select March').isChecked(),
          await page.getByLabel('Make the usage service fail').isChecked(),
          await page.getByLabel('Seats in March').inputValue(),
          await page.locator('#INV-0312 [data-show=total]').textContent(),
          (await journal(page)).length,
        ];
        await page.getByLabel('Seats in March').fill('14');
        await page.getByLabel('Make the usage service fail').check();
        await press(page, CORRECT);
        await page.getByTestId('confirm-tools').waitFor();
        await page.getByRole('link', { name: 'Card playground' }).click();
        await page.goBack();
        await page.getByTestId('confirm-tools').waitFor();
        assert.deepEqual(await seen(), [true, true, '14', '€174', 0]);

        await confirm(page, 'succeeded');
        await page.reload();
        await statusOf(page, 'send_invoice', 'succeeded');
        assert.deepEqual(await seen(), [true, true, '12', '€156', 3]);

        await press(page, 'Start over');
        await page.getByTestId('tool-confirmation').waitFor({ state: 'detached' });
        await page.reload();
        assert.deepEqual(await seen(), [false, false, '15', '€183', 0]);
      });

      it('asks once for a double click, and for a held Enter key', async (t) => {
        const page = await selectMarch(t, { viewport: { width: 1280, height: 900 } });
        const why = page.getByRole('button', { name: WHY });
        await why.dblclick({ delay: 100 });
        await page.getByTestId('answer').waitFor();
        await idle(page);
        await why.focus();
        for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('Enter');
        await page.keyboard.up('Enter');
        await press(page, CORRECT);
        await page.getByTestId('confirm-tools').waitFor();
        assert.equal(await page.getByTestId('answer').count(), 2);
      });

      return void it("shows the server's providers", async (t) => {
        const page = await visit(t, browser, demo.url);
        await page.locator('assistant-chat').evaluate((chat) => chat.setAttribute('show-providers', ''));
        await page.getByTestId('providers').click();
        assert.match(await page.getByTestId('providers').innerText(), /Language model\s+Not configured\s+Scripted/);
      });
    }
    it('completes a confirmation on the front page with no server', async (t) => {
      const page = await visit(t, browser, demo.url);
      await page.waitForFunction(() => document.querySelector('assistant-chat').transport);
      await say(page, 'Transfer $200.50 to Bob');
      await page.getByRole('heading', { name: 'Send $200.50 to Bob' }).waitFor();
      await page.reload();
      await page.getByTestId('confirm-tools').click();
      await statusOf(page, 'transfer_funds', 'succeeded');
      assert.equal(await page.locator('#statement li').textContent(), 'transfer_funds amount: 200.5, recipient: Bob');
      assert.deepEqual(demo.missed, []);
    });
  });
}
