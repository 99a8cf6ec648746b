'use client';

export { AssistantChat, ToolConfirmation } from './hosts/react.js';
export { ApprovalInbox } from './hosts/react-inbox.js';
export type { ResultProps } from './hosts/react-results.js';
export { useAssistantChat } from './hosts/use-assistant-chat.js';
export type { ChatCall } from './index.js';
export { useToolConfirmation } from './hosts/use-chat/use-tool-confirmation.js';
export type * from './public-types.js';
