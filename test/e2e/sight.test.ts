// The helper that the other tests trust to tell what a person can see.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch } from './support/browser.js';
import { unnamedCalls, whyUnseen } from './support/sight.js';

let browser, page;
before(async () => {
  browser = await launch();
  page = await browser.newPage({ viewport: { width: 400, height: 300 } });
});
after(() => browser.close());

const target = (style = '') => `<p id="target" style="margin: 0; height: 40px; ${style}">Pay</p>`;
const gap = (height) => `<div style="height: ${height}px"></div>`;
const shadow = (inside, children = '') => `<div><template shadowrootmode="open">${inside}</template>${children}</div>`;
const box = (inside) => `<div id="box" style="height: 100px; overflow: auto">${inside}</div>`;
const footer = '<footer style="position: sticky; bottom: 0; height: 50px; background: white"></footer>';

for (const [name, markup, expected] of [
  ['in plain view', target(), /^seen$/],
  ['in view inside two shadow roots', shadow(box(shadow(target()))), /^seen$/],
  ['in view through a slot', shadow(box('<slot></slot>'), target()), /^seen$/],
  ['missing', '', /not there/],
  ['below the viewport', gap(400) + target(), /out of view/],
  ['half below the viewport', gap(270) + target(), /out of view/],
  ['beside the viewport', target('margin-left: 500px; width: 50px'), /out of view/],
  ['clipped from outside its shadow root', box(gap(120) + shadow(target())), /out of view/],
  ['clipped round its slot', shadow(box(`${gap(80)}<slot></slot>`), target()), /out of view/],
  ['partly under a sticky footer', shadow(box(gap(25) + target() + gap(200) + footer)), /covered by <footer/],
  ["under the page's own layer", `${shadow(target())}<nav style="position: fixed; inset: 0"></nav>`, /covered by <nav/],
  ['transparent', `<div style="opacity: 0">${shadow(target())}</div>`, /not drawn/],
  ['for screen readers only', target('width: 1px; height: 1px; overflow: hidden'), /not drawn/],
]) {
  test(`an element that is ${name}`, async () => {
    await page.setContent(markup);
    assert.match((await whyUnseen(page.locator('#target'))) ?? 'seen', expected);
    const offsets = await page.locator('html, body, #box').evaluateAll((all) => all.map((each) => each.scrollTop));
    assert.equal(Math.max(...offsets), 0);
  });
}

test('a ticked call must be seen, or named or counted beside the buttons', async () => {
  const call = (title, ticked) =>
    `<div part="call"><label class="title"><input type="checkbox" ${ticked}><span>${title}</span></label></div>`;
  const unnamedWith = async (names) => {
    await page.setContent(`<div part="card">
      <div part="footer"><p class="names">${names}</p><button data-testid="confirm-tools">Confirm</button></div>
      ${call('Pay Ana', 'checked')}${gap(400)}${call('Pay Ben', 'checked')}${call('Pay Cy', 'checked')}${call('Pay Di', '')}
    </div>`);
    return unnamedCalls(page);
  };
  assert.equal(await unnamedWith(''), 'Not named on screen: Pay Ben, Pay Cy');
  assert.equal(await unnamedWith('Pay Ben'), 'Not named on screen: Pay Cy');
  assert.equal(await unnamedWith('Pay Ben +1'), undefined);
});
