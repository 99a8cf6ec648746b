import type { EventName, ReactWebComponent } from '@lit/react';
import React from 'react';
import type { AssistantChatEventMap } from '../elements/assistant-chat/events.js';
import type { CardEventMap } from '../elements/tool-confirmation/events.js';
import { AssistantChat as ChatElement, ToolConfirmation as CardElement } from '../index.js';
import { Results, type Renderers } from './react-results.js';
import { wrapElement } from './wrap-element.js';

type Pascal<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Capitalize<Head>}${Pascal<Rest>}`
  : Capitalize<Name & string>;

/** A prop for each event, so that the compiler notices one that is left out. */
type EventProps<Events> = { [Name in keyof Events as `on${Pascal<Name>}`]: EventName<Events[Name] & Event> };
type EventNames<Events> = { [Name in keyof Events as `on${Pascal<Name>}`]: Name };

const cardEvents: EventNames<CardEventMap> = {
  onConfirm: 'confirm',
  onCancel: 'cancel',
  onAssistantLink: 'assistant-link',
};

const chatEvents: EventNames<AssistantChatEventMap> = {
  ...cardEvents,
  onAssistantMessage: 'assistant-message',
  onAssistantConversation: 'assistant-conversation',
  onAssistantPending: 'assistant-pending',
  onAssistantStatus: 'assistant-status',
  onAssistantCalls: 'assistant-calls',
  onAssistantTurn: 'assistant-turn',
  onAssistantNavigate: 'assistant-navigate',
  onAssistantToggle: 'assistant-toggle',
  onAssistantFeedback: 'assistant-feedback',
  onAssistantError: 'assistant-error',
};

const ChatTag: ReactWebComponent<ChatElement, EventProps<AssistantChatEventMap>> = wrapElement({
  tagName: 'assistant-chat',
  displayName: 'assistant-chat',
  elementClass: ChatElement,
  events: chatEvents as EventProps<AssistantChatEventMap>,
});

type ChatProps = React.ComponentPropsWithoutRef<typeof ChatTag> & {
  /** Your own components for results, by tool name. */
  renderers?: Renderers;
};

/** `<assistant-chat>` as a React component. Its `ref` is the element. */
export const AssistantChat: React.ForwardRefExoticComponent<ChatProps & React.RefAttributes<ChatElement>> =
  React.forwardRef<ChatElement, ChatProps>(function AssistantChat(
    { renderers, conversationId, children, ...props },
    ref,
  ) {
    const element = React.useRef<ChatElement>(null);
    React.useImperativeHandle(ref, () => element.current!, []);
    const results = renderers && React.createElement(Results, { element, renderers });
    // A property is set at each render, which would reopen a conversation that the user has left.
    const attributes = { 'conversation-id': conversationId };
    return React.createElement(ChatTag, { ...attributes, ...props, ref: element }, children, results);
  });

/** `<tool-confirmation>` as a React component. Its `ref` is the element. */
export const ToolConfirmation: ReactWebComponent<CardElement, EventProps<CardEventMap>> = wrapElement({
  tagName: 'tool-confirmation',
  displayName: 'ToolConfirmation',
  elementClass: CardElement,
  events: cardEvents as EventProps<CardEventMap>,
});
