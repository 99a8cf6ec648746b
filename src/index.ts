import { AssistantChat } from './elements/assistant-chat/assistant-chat.js';
import * as runtime from './elements/assistant-chat/runtime.js';
import { defineChat } from './elements/define-chat.js';
import { loaded } from './elements/shared/chunk.js';
import { ToolConfirmation } from './elements/tool-confirmation/tool-confirmation.js';

defineChat(loaded(runtime));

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
