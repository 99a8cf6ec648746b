/** The frame round the element, in the widget's own colours. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #eceef1; --panel: #fff; --text: #16181d; --muted: #565e6d; --line: #dcdfe5; --accent: #3451d8;
}
@media (prefers-color-scheme: dark) {
  :root { --page: #0d0e11; --panel: #17181c; --text: #eceef2; --muted: #a2a9b6; --line: #30333b; --accent: #94a6ff; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  display: flex; flex-direction: column; height: 100dvh; max-width: 800px; margin: 0 auto; padding: 0 20px 20px;
  background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif;
}
header { display: flex; align-items: center; gap: 12px; flex: none; height: 56px; }
nav { display: flex; gap: 4px; margin-inline-end: auto; }
nav a, button {
  padding: 7px 12px; border: 1px solid transparent; border-radius: 8px; background: none;
  color: var(--muted); font: inherit; font-weight: 600; text-decoration: none; white-space: nowrap; cursor: pointer;
}
nav a:hover, button:hover { color: var(--text); }
nav a[aria-current] { border-color: var(--line); background: var(--panel); color: var(--text); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
#user { overflow: hidden; color: var(--muted); text-overflow: ellipsis; white-space: nowrap; }
main { flex: 1; min-height: 0; }
h1 { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
assistant-chat { width: 100%; max-width: none; height: 100%; }
approval-inbox { display: block; padding-bottom: 20px; }
section {
  max-width: 560px; margin: 10vh auto 0; padding: 24px;
  border: 1px solid var(--line); border-radius: 14px; background: var(--panel);
}
h2 { margin: 0; font-size: 18px; }
h3 { margin: 20px 0 0; padding-top: 16px; border-top: 1px solid var(--line); font-size: 14px; }
p { margin: 8px 0 0; color: var(--muted); }
pre { margin: 12px 0 0; padding: 12px; border-radius: 8px; background: var(--page); white-space: pre-wrap; }
@media (max-width: 480px) {
  body { padding: 0 8px 8px; }
  header { gap: 4px; height: 48px; }
}
`;
