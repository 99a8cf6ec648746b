// What a chat needs only once there is a conversation to carry on, or a catalog to check.
export { openChatSession } from '../../conversation/chat-session.js';
export { ConversationStorage } from '../../conversation/sync/conversation-storage.js';
export { heldCard } from '../../conversation/state/held-card.js';
export { BLOCK_ALL, checkCatalog } from '../../model/request/catalog.js';
export { BrowserTabs } from './browser-tabs.js';
export { CardLinker } from './card-linker.js';
export { ChatWatcher } from './chat-watcher.js';
export { throttleDraws } from './draw-throttle.js';
export { followPageLifecycle } from './page-lifecycle.js';
export { Scroller } from './scroller.js';
export { announce, eventOf } from './session-news.js';
export { renderTranscript } from './transcript.js';
export { transcriptStyles as styles } from './transcript.styles.js';
