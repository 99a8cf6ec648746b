import { AssistantChat } from './assistant-chat/assistant-chat.js';
import { chatParts, type Runtime } from './assistant-chat/chat-parts.js';
import { chunk } from './shared/chunk.js';
import { define } from './shared/define.js';
import type { Chunk } from './shared/render-context.js';
import { cardParts } from './tool-confirmation/card-parts.js';
import { ToolConfirmation } from './tool-confirmation/tool-confirmation.js';

/** Registers the chat, and the card whose code it loads on demand. */
export function defineChat(runtime: Chunk<Runtime>): void {
  chatParts.runtime = runtime;
  cardParts.presenter ??= chunk(async () => (await import('./tool-confirmation/whole-card.js')).wholeCard());
  cardParts.ownRequest ??= chunk(() => import('./tool-confirmation/standalone-card-state.js'));

  // The chat comes first, so that a card inside it finds the context when it asks.
  define('assistant-chat', AssistantChat);
  define('tool-confirmation', ToolConfirmation);
}
