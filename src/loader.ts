// A script to use in place of assistant-chat.js. It fetches that file only once the page needs more than a closed launcher.
import { loadChat } from './elements/loader/load-chat.js';
import { StandIn } from './elements/loader/stand-in.js';

const chats = document.getElementsByTagName('assistant-chat');
const cards = document.getElementsByTagName('tool-confirmation');

function findElements(): void {
  // The real element has a shadow root too, and so has one that another copy of this script found.
  for (const chat of chats) if (!chat.shadowRoot) new StandIn(chat);
  // A card that stands alone has no launcher to wait behind.
  if ([...cards].some((card) => !card.closest('assistant-chat'))) void loadChat();
}

const observer = new MutationObserver(findElements);
observer.observe(document, { childList: true, subtree: true });
void customElements.whenDefined('assistant-chat').then(() => observer.disconnect());
findElements();
