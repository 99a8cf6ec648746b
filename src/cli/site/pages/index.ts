// The chat to try and the inbox. Nothing of a request or of the config file is written into them.
import { createHash } from 'node:crypto';
import { SCRIPT } from './script.js';
import { STYLES } from './styles.js';

const GREETING = 'Ask what I can do. When an action needs your OK, you can check it, change it or decline it.';

const PAGES = {
  chat: {
    title: 'Chat',
    href: './',
    file: 'assistant-chat.js',
    element: `<assistant-chat endpoint="agent" history greeting="${GREETING}"></assistant-chat>`,
    flags: '--user ann',
    help: 'To chat, open your sign-in link in this tab, or ask whoever runs this assistant for a new one.',
    more: '',
  },
  inbox: {
    title: 'Inbox',
    href: 'inbox',
    file: 'approval-inbox.js',
    element: '<approval-inbox endpoint="agent"></approval-inbox>',
    flags: '--user bob --role manager',
    help: 'To see what waits for your approval, open the approvals page of the site where you usually sign in. If you were given a sign-in link, open it in this tab, or ask for a new one.',
    more: '<p>To have notifications lead to your own page with the inbox, set <code>webhook.link</code> in the config file.</p>',
  },
};

type PageName = keyof typeof PAGES;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#3451d8"/><path d="m4 8 3 3 5-6" fill="none" stroke="#fff" stroke-width="2"/></svg>`;

const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'cache-control': 'no-cache',
  'referrer-policy': 'same-origin',
  // No other site may frame a Confirm button.
  'content-security-policy': [
    `script-src 'self' 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`,
    ...['object-src', 'base-uri', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
  ].join('; '),
};

function signedInBody(name: PageName): string {
  const { title, element, flags, help, more } = PAGES[name];
  const links = Object.entries(PAGES).map(
    ([other, page]) => `<a href="${page.href}"${other === name ? ' aria-current="page"' : ''}>${page.title}</a>`,
  );
  const advice = `<p>${help}</p>
    <h3>If you run this server</h3>
    <p>With <code>auth.secret</code>, this prints a sign-in link:</p>
    <pre>tool-confirmation token FILE ${flags}</pre>${more}`;
  return `<header>
    <nav>${links.join('')}</nav>
    <span id="user" dir="auto"></span><button id="sign-out" hidden>Sign out</button>
  </header>
  <main>
    <h1>${title}</h1>
    <template id="element">${element}</template>
    <section id="signed-out" hidden><h2>You are not signed in</h2>${advice}</section>
    <section id="expired" hidden><h2>This sign-in link has expired, or is not valid</h2>${advice}</section>
    <section id="unreachable" hidden><h2>Your sign-in could not be checked</h2><p>Reload the page in a moment.</p></section>
  </main>
  <script type="module">${SCRIPT}</script>`;
}

function anonymousBody(name: PageName): string {
  const noInbox = `<section><h2>This server has no inbox</h2>
    <p>Its visitors are anonymous, so none of them can approve another's call. <a href="./">Open the chat</a>.</p></section>`;
  return `<header><nav><a href="./"${name === 'chat' ? ' aria-current="page"' : ''}>Chat</a></nav><span id="user">Visitor</span></header>
  <main><h1>${PAGES[name].title}</h1>${name === 'chat' ? PAGES.chat.element : noInbox}</main>`;
}

export function pageResponse(name: PageName, isAnonymous: boolean): Response {
  const html = `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="robots" content="noindex">
  <title>${PAGES[name].title} · tool-confirmation</title>
  <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
  <style>${STYLES}</style>
  <script type="module" src="widget/${PAGES[name].file}"></script>
</head>
<body>
  ${isAnonymous ? anonymousBody(name) : signedInBody(name)}
</body>
</html>
`;
  return new Response(html, { headers: HEADERS });
}
