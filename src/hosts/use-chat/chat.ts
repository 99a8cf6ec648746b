import type { Part } from '../../transports/ai-sdk/history.js';

/** A tool part of one of the chat's messages. */
export interface ChatToolPart {
  type: string;
  toolCallId: string;
  state: string;
}

/** What is used of the object that the AI SDK's `useChat` returns. It is written out, since `ai` is an optional peer. */
export interface ChatHelpers {
  id: string;
  status: string;
  messages: readonly { id: string; parts: readonly object[] }[];
  setMessages(update: <Messages>(messages: Messages) => Messages): void;
  sendMessage(): Promise<void>;
}

/** A message, as far as its approvals go. */
export interface Message {
  id: string;
  parts: Part[];
}

export const isBusy = ({ status }: ChatHelpers): boolean => status === 'submitted' || status === 'streaming';

/** Whether the user was asked about a call. The server's own policy may decide one too. */
export const wasAsked = ({ approval }: Part): boolean => !!approval && !approval.isAutomatic;

/** The rendered messages may be behind, so every change starts from those that the chat has now. */
export function changeMessages(chat: ChatHelpers, change: (messages: Message[]) => Message[]): void {
  chat.setMessages(<Messages>(messages: Messages) => change(messages as Message[]) as Messages);
}

/** The message that has a part. Ids may come again in a later message, so they count only if the part is a copy. */
export function messageOf(chat: ChatHelpers, part: Part): Message | undefined {
  const messages = chat.messages as readonly Message[];
  const isCopy = ({ toolCallId, approval }: Part): boolean =>
    toolCallId === part.toolCallId && approval?.id === part.approval?.id;
  return messages.find(({ parts }) => parts.includes(part)) ?? messages.find(({ parts }) => parts.some(isCopy));
}
