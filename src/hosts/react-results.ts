import React from 'react';
import { equal, type Json } from '../model/json/json.js';
import type { AssistantChat, ChatCall } from '../index.js';

/** The props of a component that draws a result: the call, which has succeeded. */
export interface ResultProps<Output = Json> extends Omit<ChatCall<Output>, 'key'> {
  output: Output;
}

/** Components that draw results, by tool name. Each states the type of its own tool's output. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Props are checked both ways, so no other type takes them all.
export type Renderers = Readonly<Record<string, React.ComponentType<ResultProps<any>> | undefined>>;

/** A chat's calls. One that has not changed stays the same object. */
export function useCalls(chat: AssistantChat | null): ChatCall[] {
  const [calls, setCalls] = React.useState<ChatCall[]>([]);
  React.useEffect(() => {
    const take = (latest: ChatCall[]): void =>
      setCalls((before) => {
        const known = new Map(before.map((call) => [call.slot, call]));
        return latest.map((call) => (equal(known.get(call.slot), call) ? known.get(call.slot)! : call));
      });
    const onCalls = ({ detail }: CustomEvent<{ calls: ChatCall[] }>): void => take(detail.calls);
    // Before its first update, a chat may not know whose conversation it has. The event then follows.
    take(chat?.hasUpdated ? chat.calls : []);
    chat?.addEventListener('assistant-calls', onCalls);
    return () => chat?.removeEventListener('assistant-calls', onCalls);
  }, [chat]);
  return calls;
}

interface BoundaryProps {
  call: ChatCall;
  renderer: NonNullable<Renderers[string]>;
}

interface BoundaryState {
  call?: ChatCall;
  hasThrown: boolean;
}

/** Fills a call's slot. While its component is suspended, or once it has thrown, the slot is empty and the chat draws the result. */
class ResultBoundary extends React.PureComponent<BoundaryProps, BoundaryState> {
  override state: BoundaryState = { hasThrown: false };

  static getDerivedStateFromError(): Partial<BoundaryState> {
    return { hasThrown: true };
  }

  static getDerivedStateFromProps({ call }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return call === state.call ? null : { call, hasThrown: false };
  }

  override render(): React.ReactNode {
    if (this.state.hasThrown) return null;
    const { call, renderer } = this.props;
    // React keeps `key` to itself.
    const result = React.createElement(renderer, call as ResultProps);
    return React.createElement(React.Suspense, null, React.createElement('div', { slot: call.slot }, result));
  }
}

interface ResultsProps {
  element: React.RefObject<AssistantChat | null>;
  renderers: Renderers;
}

/** A child of the chat for each result that has a renderer. */
export function Results({ element, renderers }: ResultsProps): React.ReactNode {
  const [chat, setChat] = React.useState<AssistantChat | null>(null);
  React.useEffect(() => setChat(element.current), [element]);
  return useCalls(chat).map((call) => {
    // A model may call a tool "constructor".
    const renderer = call.status === 'succeeded' && Object.hasOwn(renderers, call.name) && renderers[call.name];
    return renderer && React.createElement(ResultBoundary, { key: call.slot, call, renderer });
  });
}
