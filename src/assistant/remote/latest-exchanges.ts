/**
 * No more than `limit` of the latest messages of a transport's own history, and its instructions. The cut falls before
 * a message of the person's, so it never parts a call from its result, and the last such message always stays.
 */
export function latestExchanges<Kept extends { role: string }>(messages: Kept[], limit: number): Kept[] {
  if (messages.length <= limit) return messages;
  const questions = messages.flatMap(({ role }, index) => (role === 'user' ? index : []));
  const cut = questions.find((index) => index >= messages.length - limit) ?? questions.at(-1) ?? 0;
  return messages.filter(({ role }, index) => index >= cut || role === 'system' || role === 'developer');
}
