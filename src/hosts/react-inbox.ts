import type { EventName, ReactWebComponent } from '@lit/react';
import { ApprovalInbox as InboxElement } from '../elements/approval-inbox/approval-inbox.js';
import { defineInbox } from '../elements/approval-inbox/define.js';
import type { CardEventMap } from '../elements/tool-confirmation/events.js';
import { wrapElement } from './wrap-element.js';

type InboxEvents = { onAssistantLink: EventName<CardEventMap['assistant-link']> };

// Not through the entry, which a bundler would have to keep in an app that has no inbox.
defineInbox();

/** `<approval-inbox>` as a React component. Its `ref` is the element. */
export const ApprovalInbox: ReactWebComponent<InboxElement, InboxEvents> = wrapElement({
  tagName: 'approval-inbox',
  displayName: 'ApprovalInbox',
  elementClass: InboxElement,
  events: { onAssistantLink: 'assistant-link' } as InboxEvents,
});
