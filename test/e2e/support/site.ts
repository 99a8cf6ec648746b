import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';

export const dist = path.resolve(process.env.DIST ?? 'dist');

/** A whole page that loads one of the built files. */
export function pageWith(body, { script = 'assistant-chat.js', lang = 'en' } = {}) {
  return `<!doctype html><html lang="${lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Test page</title><link rel="icon" href="data:,"><script type="module" src="/widget/${script}"></script>
<main><h1>Host</h1>${body}</main></html>`;
}

/**
 * A host's web server on loopback. It serves the built files under /widget/ and the pages given to `add`.
 * `handle(request, response)` gets every other request.
 */
export async function startSite(handle = (_, response) => response.writeHead(404).end(), fileHeaders = {}) {
  const pages = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const page = pages.get(pathname);
    if (page)
      return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...page.headers }).end(page.html);
    if (!pathname.startsWith('/widget/')) return handle(request, response);
    const file = await readFile(path.join(dist, 'browser', path.basename(pathname))).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { 'content-type': 'text/javascript', ...fileHeaders }).end(file);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    /** Serves a page, and gives its address. */
    add(html, headers = {}) {
      const pathname = `/page-${pages.size}`;
      pages.set(pathname, { html, headers });
      return url + pathname;
    },
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
