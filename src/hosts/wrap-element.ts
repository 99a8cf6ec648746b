import { createComponent, type EventName, type ReactWebComponent } from '@lit/react';
import React from 'react';
import type { ApprovalInbox } from '../elements/approval-inbox/approval-inbox.js';
import type { AssistantChat, ToolConfirmation } from '../index.js';

type Props = Record<string, unknown>;
type ElementClass = typeof AssistantChat | typeof ToolConfirmation | typeof ApprovalInbox;

/** What the server's HTML can say of an element's props. */
function attributesOf({ elementProperties }: ElementClass, props: Props): Props {
  // The element waits for its other props until `@lit/react` has set them, and has removed this.
  const attributes: Props = { 'defer-hydration': '' };
  for (const [name, value] of Object.entries(props)) {
    const { attribute = true } = elementProperties.get(name) ?? { attribute: false };
    const isPrimitive = value === true || typeof value === 'string' || typeof value === 'number';
    // Headers may hold a token, and HTML may be cached.
    if (!attribute || !isPrimitive || name === 'headers') continue;
    attributes[attribute === true ? name.toLowerCase() : attribute] = value;
  }
  // Tells placeholder.css that a card will be drawn here.
  if (props.request || props.tools) attributes['data-has-request'] = '';
  return attributes;
}

/** `createComponent` keeps every property of the element out of the HTML, so attributes pass it under one other name. */
const react = {
  ...React,
  createElement: (tag: string, { htmlAttributes, ...props }: Props) =>
    React.createElement(tag, { ...(htmlAttributes as Props), ...props }),
} as typeof React;

/** An element as a React component, whose primitive props are also attributes. */
export function wrapElement<Element extends HTMLElement, Events extends Record<string, EventName | string>>(options: {
  tagName: string;
  displayName: string;
  elementClass: ElementClass & (new () => Element);
  events: Events;
}): ReactWebComponent<Element, Events> {
  const Inner = createComponent({ ...options, react }) as React.ElementType;
  const Wrapper = React.forwardRef<Element, Props>((props, ref) =>
    React.createElement(Inner, { ...props, ref, htmlAttributes: attributesOf(options.elementClass, props) }),
  );
  Wrapper.displayName = options.displayName;
  return Wrapper as ReactWebComponent<Element, Events>;
}
