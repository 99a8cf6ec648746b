// A test that reads a page without waiting passes on a quiet machine, and fails now and then on a busy one. These pages
// make it likely to fail. They slow neither `setInterval` nor a popup's requests, and they change no order.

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

async function slowDown(context, latency) {
  const [newPage, setOffline] = [context.newPage.bind(context), context.setOffline.bind(context)];
  const sessions = new Map();
  const emulate = (page, offline) =>
    sessions
      .get(page)
      ?.send('Network.emulateNetworkConditions', { offline, latency, downloadThroughput: -1, uploadThroughput: -1 });

  await context.addInitScript(lateCallbacks(latency / 4));
  context.newPage = async () => {
    const page = await newPage();
    sessions.set(page, await context.newCDPSession(page));
    await sessions.get(page).send('Network.enable');
    await emulate(page, false);
    return page;
  };
  // These sessions overrule Playwright's own.
  context.setOffline = (offline) =>
    Promise.all([setOffline(offline), ...context.pages().map((page) => emulate(page, offline))]);
  return context;
}

/** Makes the requests of a browser's pages take `latency` ms, and their timeouts and frames a quarter of that. */
export function withSlowPages(browser, latency) {
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => slowDown(await newContext(options), latency);
  return browser;
}
