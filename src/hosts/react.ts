import { createComponent, type EventName, type ReactWebComponent } from '@lit/react';
import React from 'react';
import type { AssistantChatEventMap } from '../elements/assistant-chat/events.js';
import type { DecisionEventMap } from '../elements/tool-confirmation/events.js';
import { AssistantChat as ChatElement, ToolConfirmation as CardElement } from '../index.js';

type Pascal<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Capitalize<Head>}${Pascal<Rest>}`
  : Capitalize<Name & string>;

/** A prop for each event, so that the compiler notices one that is left out. */
type EventProps<Events> = { [Name in keyof Events as `on${Pascal<Name>}`]: EventName<Events[Name] & Event> };
type EventNames<Events> = { [Name in keyof Events as `on${Pascal<Name>}`]: Name };

const cardEvents: EventNames<DecisionEventMap> = { onConfirm: 'confirm', onCancel: 'cancel' };

const chatEvents: EventNames<AssistantChatEventMap> = {
  ...cardEvents,
  onAssistantMessage: 'assistant-message',
  onAssistantConversation: 'assistant-conversation',
  onAssistantPending: 'assistant-pending',
  onAssistantStatus: 'assistant-status',
  onAssistantNavigate: 'assistant-navigate',
  onAssistantToggle: 'assistant-toggle',
  onAssistantFeedback: 'assistant-feedback',
  onAssistantError: 'assistant-error',
};

/** `<assistant-chat>` as a React component. Its `ref` is the element. */
export const AssistantChat: ReactWebComponent<ChatElement, EventProps<AssistantChatEventMap>> = createComponent({
  react: React,
  tagName: 'assistant-chat',
  displayName: 'AssistantChat',
  elementClass: ChatElement,
  events: chatEvents as EventProps<AssistantChatEventMap>,
});

/** `<tool-confirmation>` as a React component. Its `ref` is the element. */
export const ToolConfirmation: ReactWebComponent<CardElement, EventProps<DecisionEventMap>> = createComponent({
  react: React,
  tagName: 'tool-confirmation',
  displayName: 'ToolConfirmation',
  elementClass: CardElement,
  events: cardEvents as EventProps<DecisionEventMap>,
});
