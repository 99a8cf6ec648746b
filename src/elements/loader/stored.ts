// What a closed launcher needs to know of the chat's storage. It only reads.
import { pendingCard, type Conversation } from '../../conversation/state/conversation.js';
import { firstName, identityOf } from '../assistant-chat/storage-names.js';
import { settingText } from '../shared/setting-text.js';
import type { EarlyChat } from './early-use.js';

/** How the person left a chat. */
interface Left {
  /** How many calls wait for them. */
  waiting: number;
  /** Only the chat can show it: its panel was left open, or a token or the backend must first say whose it is. */
  needsChat?: boolean;
}

const conversationIn = (storage: Storage, key: string): Conversation | undefined =>
  (JSON.parse(storage.getItem(key)!) as { conversation?: Conversation } | null)?.conversation;

function waitingIn(conversation?: Conversation): number {
  const card = conversation && pendingCard(conversation)?.confirmation;
  return !card || (card.request.expiresAt ?? Infinity) <= Date.now() ? 0 : card.rows.length || 1;
}

const wasLeftOpen = (name: string): boolean =>
  !!(JSON.parse(sessionStorage.getItem(`${name}:view`)!) as { open?: boolean } | null)?.open;

export function readStored(chat: EarlyChat): Left {
  const persist = settingText(chat.persist).toLowerCase() || 'session';
  const names = {
    endpoint: settingText(chat.endpoint),
    assistantId: settingText(chat.assistantId),
    userId: settingText(chat.userId),
    userEmail: settingText(chat.userEmail),
  };
  const { current } = identityOf({
    persist,
    protocol: settingText(chat.protocol).toLowerCase() || 'ag-ui',
    names,
    given: chat as { transport?: { id?: string } },
    signIn: { subject: '' },
  });
  const name = firstName(current);
  try {
    const storage = persist === 'local' ? localStorage : sessionStorage;
    if (settingText(chat.tokenUrl)) {
      // The token's `sub` follows in the name, so any that starts like this one may be this user's.
      const start = name.slice(0, name.lastIndexOf('"]') + 1);
      const needsChat = Object.keys({ ...storage, ...sessionStorage })
        .filter((key) => key.startsWith(start))
        .some((key) =>
          key.endsWith(':view') ? wasLeftOpen(key.slice(0, -5)) : waitingIn(conversationIn(storage, key)),
        );
      return { waiting: 0, needsChat };
    }
    const conversation = conversationIn(storage, name);
    const waiting = waitingIn(conversation);
    // Where the page names no user, this may be the last one's.
    if (waiting && conversation!.onRecord && !names.userId && !names.userEmail) return { waiting: 0, needsChat: true };
    return { waiting, needsChat: wasLeftOpen(name) };
  } catch {
    // Storage is blocked or damaged, which the chat deals with.
    return { waiting: 0 };
  }
}
