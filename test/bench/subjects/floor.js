// Plain text, appended as often as the widget draws. A new block starts about every 1,000 characters, so the browser
// does not lay out one ever longer paragraph again and again.
import { DRAW_EVERY_MS } from '../../../src/elements/assistant-chat/draw-throttle.js';
import { readDeltas } from './sse.js';

const root = document.querySelector('#root');
root.innerHTML =
  '<div style="height:600px;overflow:auto;white-space:pre-wrap"></div><textarea data-testid="chat-input"></textarea><button data-testid="send-button">Send</button>';
const log = root.firstChild;
const block = (text) => log.appendChild(document.createElement('div')).appendChild(new Text(text));
for (const message of window.HISTORY) block(message.text);
log.scrollTop = 1e9;

root.lastChild.onclick = () => {
  let node = block(''),
    pending = '';
  const flush = () => {
    const cut = node.length > 1000 ? pending.lastIndexOf('\n') + 1 : 0;
    node.appendData(cut ? pending.slice(0, cut) : pending);
    if (cut) node = block(pending.slice(cut));
    pending = '';
    log.scrollTop = 1e9;
  };
  readDeltas('/chat', (delta) => {
    if (!pending) setTimeout(flush, DRAW_EVERY_MS);
    pending += delta;
  });
};
