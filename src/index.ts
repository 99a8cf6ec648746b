import { AssistantChat } from './elements/assistant-chat/assistant-chat.js';
import { chunk } from './elements/shared/chunk.js';
import { define } from './elements/shared/define.js';
import { cardParts } from './elements/tool-confirmation/card-parts.js';
import { ToolConfirmation } from './elements/tool-confirmation/tool-confirmation.js';

cardParts.presenter ??= chunk(() => import('./elements/tool-confirmation/presenter.js'));
cardParts.ownRequest ??= chunk(() => import('./elements/tool-confirmation/standalone-card-state.js'));

// The chat comes first, so that a card inside it finds the context when it asks.
define('assistant-chat', AssistantChat);
define('tool-confirmation', ToolConfirmation);

export type { ChatCall } from './conversation/state/calls.js';
export type { StatusDetail } from './conversation/state/notifications.js';
export type { ConfirmationSummary, Receipt } from './conversation/state/summaries.js';
export type {
  AssistantChatEventMap,
  ErrorDetail,
  NavigateDetail,
  PendingDetail,
} from './elements/assistant-chat/events.js';
export { confirmationContext, type ConfirmationContext } from './elements/context.js';
export { ToolCancelEvent, ToolConfirmEvent } from './elements/tool-confirmation/events.js';
export type { Catalog } from './model/request/request.js';
export type { ChatMessage, Transport, TransportEvent, Turn } from './model/transport.js';
export type * from './public-types.js';
export { AssistantChat, ToolConfirmation };
