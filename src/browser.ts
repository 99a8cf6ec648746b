// The entry of assistant-chat.js. It is the package's, except that an empty chat is drawn before its runtime is fetched.
import { chunk } from './elements/shared/chunk.js';
import { defineChat } from './elements/define-chat.js';

defineChat(chunk(() => import('./elements/assistant-chat/runtime.js')));

export { AssistantChat } from './elements/assistant-chat/assistant-chat.js';
export { confirmationContext } from './elements/context.js';
export { ToolCancelEvent, ToolConfirmEvent } from './elements/tool-confirmation/events.js';
export { ToolConfirmation } from './elements/tool-confirmation/tool-confirmation.js';
