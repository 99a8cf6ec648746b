import type { Message } from '../../model/messages.js';

/** The latest messages, without results whose calls were cut off. The person's last message and what follows it stay. */
export function latestMessages(messages: readonly Message[], limit: number): readonly Message[] {
  const cut = messages.length - Math.floor(limit);
  if (cut < 0) return messages;
  const asked = messages.findLastIndex(({ role }) => role === 'user');
  const start = messages[cut]?.role === 'tool' ? cut + 1 : cut;
  return messages.slice(Math.min(start, Math.max(asked, 0)));
}
