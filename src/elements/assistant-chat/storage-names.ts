// Stored conversations are found by these names, so their format must stay as it is.
import type { ChatSettings } from './chat-settings.js';

/** The names that the chats on this page hold, each with what to do when the name before it becomes free. */
const namesInUse = new Map<string, () => void>();

/** Whose conversation a chat shows, and with which backend. */
export interface ChatIdentity {
  current: string;
  /** What the first release, which knew no transport's id, stored the conversation under. */
  former: string;
}

/** The settings that name a conversation. */
interface Naming extends Pick<ChatSettings, 'names'> {
  persist: string;
  protocol: string;
  given: { transport?: { id?: string } };
  signIn: { subject?: string };
}

export function identityOf({ persist, protocol, names, given, signIn }: Naming): ChatIdentity {
  const { endpoint, assistantId, userId, userEmail } = names;
  const parts = [protocol, endpoint.replace(/\/$/, ''), assistantId, userId, userEmail];
  const former = `${persist}:${JSON.stringify(signIn.subject === '' ? parts : [...parts, signIn.subject])}`;
  const transportId = given.transport?.id;
  return { current: transportId === undefined ? former : `${former}:${transportId}`, former };
}

/** The name of the first chat with an identity. */
export const firstName = (identity: string): string => `tool-confirmation:${identity}`;

/** The first name for an identity that no chat on this page holds. A second chat on a backend gets one of its own. */
export function freeName(identity: string): string {
  let name = firstName(identity);
  while (namesInUse.has(name)) name += '+';
  return name;
}

/**
 * Holds a name until the returned function is called. A router may mount the next chat before it removes the last,
 * so `onEarlierFree` tells a chat that the name which it had to pass over is now free.
 */
export function holdName(name: string, onEarlierFree: () => void): () => void {
  namesInUse.set(name, onEarlierFree);
  return () => {
    if (!namesInUse.delete(name)) return;
    queueMicrotask(() => {
      if (!namesInUse.has(name)) namesInUse.get(`${name}+`)?.();
    });
  };
}
