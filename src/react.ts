'use client';

export { AssistantChat, ToolConfirmation } from './hosts/react.js';
export type * from './public-types.js';
