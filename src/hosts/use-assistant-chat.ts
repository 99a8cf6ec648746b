import React from 'react';
import type { CardLink } from '../elements/context.js';
import type { AssistantChat, ChatCall, ConfirmationSummary } from '../index.js';
import { equal } from '../model/json/json.js';
import { useCalls } from './react-results.js';

/** What `useAssistantChat` gives. Its actions apply to the request that it describes, and never to a later one. */
export interface AssistantChatState extends ConfirmationSummary {
  /** The keys of the pending calls that are ticked. */
  selectedTools: string[];
  calls: ChatCall[];
  busy: boolean;
  /** Ticks or unticks a pending call. */
  select(key: string, selected: boolean): void;
  /** Presses the card's Confirm. Gives false where that would have done nothing, or has shown a value's fault. */
  confirm(): Promise<boolean>;
  /** Declines the pending calls. */
  cancel(reason?: string): void;
  /** Declines the pending calls, and empties `confirmedTools`. */
  resetToolConfirmation(): void;
}

interface Snapshot {
  facts: ConfirmationSummary & Pick<AssistantChatState, 'selectedTools' | 'busy'>;
  link?: CardLink;
}

const NO_CHAT: Snapshot = {
  facts: {
    pendingToolsMessage: null,
    pendingToolsList: [],
    pendingToolConfigs: {},
    confirmedTools: [],
    confirmedToolConfigs: {},
    selectedTools: [],
    busy: false,
  },
};

function snapshotOf(chat: AssistantChat): Snapshot {
  const { confirmation, busy, pendingLink: link } = chat;
  const selectedTools = link?.confirmation.rows.filter((row) => row.selected).map(({ call }) => call.key) ?? [];
  return { facts: { ...confirmation, selectedTools, busy }, link };
}

/** Whether two links lead to one card, which has not changed in a way that the user must look at again. */
const isSameRequest = (a?: CardLink, b?: CardLink): boolean =>
  a?.id === b?.id && a?.confirmation.revision === b?.confirmation.revision;

/** The button holds every check that stands before a decision, so nothing here can go round one. */
async function pressConfirm(chat: AssistantChat, link: CardLink): Promise<boolean> {
  const cards = [chat.renderRoot, chat].flatMap((root) => [...root.querySelectorAll('tool-confirmation')]);
  const card = cards.find(({ shownLink }) => shownLink?.id === link.id);
  await card?.updateComplete;
  if (!card || !isSameRequest(chat.pendingLink, link)) return false;
  card.renderRoot.querySelector<HTMLElement>('[part=confirm-button]')?.click();
  return chat.pendingLink?.id !== link.id;
}

function useSnapshot(chat: AssistantChat | null): Snapshot {
  const [snapshot, setSnapshot] = React.useState(NO_CHAT);
  React.useEffect(() => {
    let known: Snapshot | undefined;
    const hostUpdated = (): void => {
      const latest = chat?.hasUpdated ? snapshotOf(chat) : NO_CHAT;
      if (!known || !isSameRequest(known.link, latest.link) || !equal(known.facts, latest.facts)) {
        setSnapshot((known = latest));
      }
    };
    const controller = { hostUpdated };
    hostUpdated();
    chat?.addController(controller);
    return () => chat?.removeController(controller);
  }, [chat]);
  return snapshot;
}

/** A chat's pending request, and the actions on it. Keep the element in state: `<AssistantChat ref={setChat} />`. */
export function useAssistantChat(chat: AssistantChat | null): AssistantChatState {
  const { facts, link } = useSnapshot(chat);
  const calls = useCalls(chat);
  return React.useMemo(() => {
    const current = (): CardLink | undefined => {
      const pending = link && chat?.pendingLink;
      return isSameRequest(pending, link) ? pending : undefined;
    };
    return {
      ...facts,
      calls,
      select: (key, selected) => current()?.act({ type: 'select', keys: [key], selected }),
      confirm: async () => !!chat && !!link && pressConfirm(chat, link),
      cancel(reason) {
        // As a button's handler it gets the event.
        if (typeof reason === 'string') current()?.act({ type: 'reason', text: reason });
        current()?.act({ type: 'cancel', cause: 'declined' });
      },
      resetToolConfirmation() {
        if (chat && isSameRequest(chat.pendingLink, link)) chat.resetToolConfirmation();
      },
    };
  }, [chat, facts, link, calls]);
}
