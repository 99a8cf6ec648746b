import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { axeFindings, launch, statusOf, visit } from './support/browser.js';
import { startDemo } from './support/demo.js';

describe('the playground', () => {
  let demo, browser;
  before(async () => ([demo, browser] = await Promise.all([startDemo(), launch()])));
  after(() => Promise.all([demo?.close(), browser?.close()]));

  const open = (t, options = {}) => visit(t, browser, `${demo.url}/playground/`, options);
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const shows = (page, text) => page.locator('tool-confirmation').getByText(text).first().waitFor();

  const examples = {
    Payment: '€1,240.50',
    'E-mail': /^Invoice 2030-0312$/,
    Issue: '(example.com)',
    'Publish with a diff': 'Added:',
    Blocked: '18,204',
    'Batch with dependencies': '$79.00',
  };

  for (const [colorScheme, width] of [
    ['light', 1200],
    ['dark', 320],
  ]) {
    it(`shows every example in ${colorScheme} at ${width} px, and axe finds nothing`, async (t) => {
      const page = await open(t, { colorScheme, viewport: { width, height: 900 }, reducedMotion: 'reduce' });
      for (const [name, text] of Object.entries(examples)) {
        await press(page, name);
        await shows(page, text);
        assert.equal(await page.getByTestId('error').count(), 0, name);
        assert.equal(await page.evaluate('document.documentElement.scrollWidth'), width, name);
        assert.deepEqual(await axeFindings(page), [], name);
      }
    });
  }

  it('follows an edit, logs the decision, reports an outcome and asks again', async (t) => {
    const page = await open(t);
    await page.getByTestId('edit-pay_invoice').click();
    await page.getByTestId('field-pay_invoice-amount').fill('80');
    await shows(page, '€80.00');
    assert.equal(await page.locator('.stale').count(), 0);
    await page.getByTestId('confirm-tools').click();
    assert.match(await page.locator('#events li').innerText(), /^confirm .*"amount":80,/);

    await press(page, 'Report success');
    await statusOf(page, 'pay_invoice', 'succeeded');
    await press(page, 'Ask again');
    await statusOf(page, 'pay_invoice', 'pending');
    await shows(page, '€1,240.50');
  });

  it('marks a card that cannot follow an edit', async (t) => {
    const page = await open(t);
    const ui = { type: 'card', content: 'Refund 120' };
    await page.locator('#request').fill(JSON.stringify({ tools: [{ name: 'refund', config: { amount: 120 }, ui }] }));
    await page.getByTestId('edit-refund').click();
    await page.getByTestId('field-refund-amount').fill('80');
    assert.match(await page.locator('.stale').innerText(), /original[^]*Refund 120/);
  });

  it('cannot confirm the blocked example', async (t) => {
    const page = await open(t);
    await press(page, 'Blocked');
    await statusOf(page, 'delete_project', 'blocked');
    assert.equal(await page.locator('[data-testid=confirm-tools]:enabled').count(), 0);
  });

  it('says where typed JSON is wrong, and keeps it while another example is shown', async (t) => {
    const page = await open(t);
    const typed = '{\n  "tools": [oops]\n}';
    await page.locator('#request').fill(typed);
    assert.match(await page.getByTestId('error').innerText(), /line 2, column 13/);
    await press(page, 'Issue');
    await press(page, 'Payment');
    assert.equal(await page.locator('#request').inputValue(), typed);
  });

  const markedLines = (page) => page.locator('.backdrop mark').evaluateAll((marks) => marks.map((m) => m.dataset.text));

  it('marks the line after a missing comma, and goes to it', async (t) => {
    const page = await open(t);
    await page.locator('#request').fill('{\n  "message": "Pay?"\n  "tools": ["pay"]\n}');
    await press(page, 'Line 3');
    assert.match(await page.locator('#findings').innerText(), /Expected a comma/);
    assert.deepEqual(await markedLines(page), ['  "tools": ["pay"]']);
    await page.keyboard.type(',');
    await statusOf(page, 'pay', 'pending');
    assert.deepEqual([await markedLines(page), await page.locator('#findings li').count()], [[], 0]);
  });

  it('names each misspelling on its line, and the other checks stay on', async (t) => {
    const page = await open(t, { viewport: { width: 360, height: 640 }, reducedMotion: 'reduce' });
    const lines = [
      '```json',
      '{"tools": ["greet", { /* A table',
      '  for two. */ "name": "book", "config": {"guests": 2, "hours": 9},',
      '  "editable": ["hours",',
      '    "guest"],',
      '  "bloked": false,',
      '  "schema": {"properties": {"hours": {"maximum": 4}, "guests": {',
      '    “type”: “interger”,',
      '}}}}]}',
      '```',
    ];
    await page.locator('#request').fill(lines.join('\n'));
    await page.locator('#findings li').nth(2).waitFor();
    assert.match(await page.locator('#findings').innerText(), /"guests"\?[^]*"blocked"\?[^]*"integer"\?/);
    assert.deepEqual(await markedLines(page), [lines[4], lines[5], lines[7]]);
    await shows(page, 'Must be 4 or less.');
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
    assert.deepEqual(await axeFindings(page), []);
  });

  it('is as it was left after Back and a reload, and keeps each example apart', async (t) => {
    const page = await open(t);
    const text = () => page.locator('#request').inputValue();
    const payment = await text();
    await press(page, 'Issue');
    const issue = await text();
    const written = '{"tools": ["water_plants"]}';
    await page.locator('#request').fill(written);
    const goAwayAndBack = async () => {
      await page.goto(`${demo.url}/shared/site.css`);
      await page.goBack();
    };
    for (const leave of [goAwayAndBack, () => page.reload()]) {
      await leave();
      await statusOf(page, 'water_plants', 'pending');
      assert.deepEqual([await text(), await page.locator('[aria-pressed=true]').innerText()], [written, 'Issue']);
      await press(page, 'Payment');
      assert.equal(await text(), payment);
      await press(page, 'Issue');
    }
    await press(page, 'Restore the example');
    await page.reload();
    await shows(page, '(example.com)');
    assert.equal(await text(), issue);
  });

  it('shows and checks a call whose pattern backtracks without end', async (t) => {
    const page = await open(t);
    const schema = { properties: { note: { type: 'string', pattern: '^([a-zA-Z0-9]+\\s?)*$' } } };
    const config = { note: 'Please refund the order that arrived broken last Monday!' };
    await page.locator('#request').fill(JSON.stringify({ tools: [{ name: 'refund', config, schema }] }));
    await shows(page, 'Must match the pattern');
    await page.getByTestId('confirm-tools').click();
    await statusOf(page, 'refund', 'confirmed');
  });
});
