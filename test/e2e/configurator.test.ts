import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { axeFindings, launch, say, statusOf, visit } from './support/browser.js';
import { startDemo } from './support/demo.js';
import { startSite } from './support/site.js';

const HEADING = `Q&amp;A "now" </script>`;

const [demo, browser] = await Promise.all([startDemo(), launch()]);
after(() => Promise.all([browser.close(), demo.close()]));

async function open(t, options = {}) {
  const page = await visit(t, browser, demo.url, options);
  await page.getByTestId('chat-input').waitFor();
  return page;
}

const pick = (page, name: string) => page.getByRole('radio', { name }).check();
const choose = (page, name: string, label: string) => page.getByRole('combobox', { name }).selectOption({ label });
const styleOf = (page, part: string, property: string) =>
  page.locator(`[part~="${part}"]`).evaluate((element, name) => getComputedStyle(element)[name], property);

it('restyles the one live chat, and keeps its waiting card', async (t) => {
  const page = await open(t);
  await say(page, 'Transfer $200 to Bob');
  await statusOf(page, 'transfer_funds', 'pending');
  assert.equal(await styleOf(page, 'panel', 'backgroundColor'), 'rgb(255, 255, 255)');

  await pick(page, 'Dark');
  await pick(page, 'Green');
  await choose(page, 'Language', 'العربية');
  await choose(page, 'Protocol', 'Google ADK');
  await pick(page, 'Launcher');
  await page.locator('[part=launcher]').waitFor();
  assert.equal(await styleOf(page, 'panel', 'colorScheme'), 'dark');
  assert.equal(await styleOf(page, 'panel', 'direction'), 'rtl');
  assert.equal(await styleOf(page, 'launcher', 'backgroundColor'), 'rgb(111, 214, 194)');

  await page.locator('[part=launcher]').click();
  await page.getByTestId('confirm-tools').click();
  await statusOf(page, 'transfer_funds', 'succeeded');
  assert.equal(await page.locator('assistant-chat').count(), 1);
});

it('has the same choices, chat and snippet after Back and after a reload', async (t) => {
  const page = await open(t);
  const seen = async () => [
    await page.locator('#choices').evaluate((form) => [...new FormData(form)]),
    await page.locator('#snippet').textContent(),
    await styleOf(page, 'panel', 'colorScheme'),
    await styleOf(page, 'panel', 'direction'),
  ];
  await pick(page, 'Dark');
  await pick(page, 'Plum');
  await choose(page, 'Language', 'العربية');
  await choose(page, 'Protocol', 'Google ADK');
  await page.getByRole('textbox', { name: 'Heading' }).fill(HEADING);
  const left = await seen();

  await page.getByRole('link', { name: 'Cited answers' }).click();
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await page.getByRole('heading', { name: HEADING }).waitFor();
    assert.deepEqual(await seen(), left);
  }
});

it('keeps the chat in view beside the choices', async (t) => {
  const page = await open(t, { viewport: { width: 1280, height: 800 } });
  await page.getByRole('link', { name: 'get yours' }).click();
  const { y, height } = await page.locator('assistant-chat').boundingBox();
  assert.ok(y + height / 2 > 0, `The chat is at ${y}.`);
});

it('copies a snippet that works when it is pasted, for each protocol', async (t) => {
  const page = await open(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  const site = await startSite((request, response) => {
    const location = request.url.replace(/^\/tool-confirmation\//, '/widget/');
    response.writeHead(...(location === request.url ? [404] : [302, { location }])).end();
  });
  t.after(() => site.close());
  await page.getByRole('textbox', { name: 'Heading' }).fill(HEADING);
  await pick(page, 'Dark');
  await page.getByRole('checkbox', { name: 'History' }).uncheck();

  for (const [protocol, route] of [
    ['AG-UI', /^\/api\/agent$/],
    ['Vercel AI SDK', /^\/api\/chat$/],
    ['Google ADK', /^\/adk\//],
    ['Emissary', /^\/emissary\/vac\/assistant\/my-assistant$/],
    ['LangGraph', /^\/langgraph\/threads/],
  ] as const) {
    await choose(page, 'Protocol', protocol);
    await page.getByRole('button', { name: 'Copy snippet' }).click();
    await page.locator('#copy-status', { hasText: 'Copied' }).waitFor();
    const snippet = await page.evaluate(() => navigator.clipboard.readText());

    const host = await visit(t, browser, site.add(`<!doctype html><title>Host</title>${snippet}`));
    await host.getByRole('heading', { name: HEADING }).waitFor();
    assert.equal(await styleOf(host, 'panel', 'colorScheme'), 'dark');
    const sent = host.waitForRequest((request) => request.resourceType() === 'fetch');
    await say(host, 'Hello');
    assert.match(new URL((await sent).url()).pathname, route);
  }
});

for (const [width, colorScheme] of [
  [320, 'light'],
  [800, 'dark'],
  [1280, 'light'],
] as const) {
  it(`fits ${width} px and passes axe, ${colorScheme}`, async (t) => {
    const page = await open(t, { viewport: { width, height: 720 }, colorScheme });
    assert.deepEqual(await axeFindings(page), []);
    await pick(page, 'Rust');
    await pick(page, colorScheme === 'dark' ? 'Light' : 'Dark');
    assert.deepEqual(await axeFindings(page), []);
    await pick(page, 'Launcher');
    await page.locator('[part=launcher]').waitFor();
    assert.deepEqual(await axeFindings(page), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}
