// A test that reads a page without waiting passes on a quiet machine, and fails now and then on a busy one. On these
// pages it fails every time.

/** Runs in the page. Playwright's own waits keep the browser's functions. */
const lateCallbacks = (ms) => `{
  const { setTimeout: after, requestAnimationFrame: onFrame, cancelAnimationFrame: cancelFrame } = window;
  const cancelled = new Set();
  window.setTimeout = (work, delay, ...args) => after(work, Math.max(Number(delay) || 0, ${ms}), ...args);
  window.cancelAnimationFrame = (id) => (cancelled.add(id), cancelFrame(id));
  window.requestAnimationFrame = (work) => {
    const id = onFrame(() => after(() => onFrame((time) => cancelled.has(id) || work(time)), ${ms}));
    return id;
  };
}`;

async function slowDown(page, latency) {
  await page.addInitScript(lateCallbacks(latency / 4));
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', {
    offline: false,
    latency,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  return page;
}

/** Makes each request of a browser's pages take `latency` ms, and their timers and frames a quarter of that. */
export function withSlowPages(browser, latency) {
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    const newPage = context.newPage.bind(context);
    context.newPage = async () => slowDown(await newPage(), latency);
    return context;
  };
  return browser;
}
