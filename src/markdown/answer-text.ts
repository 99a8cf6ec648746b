const LEADING_REASONING = /^\s*<(think|thinking)>.*?(?:(?<!`)<\/\1>\s*|$)/s;

/**
 * Some chat templates write `<think>` themselves, so the model only closes it. This puts the tag back, where the first
 * closing tag is outside code, and starts or ends its line.
 */
export function withOpeningTag(message: string): string {
  const at = message.indexOf('</think>');
  if (at < 0) return message;
  const before = message.slice(0, at);
  const isAtEdge =
    /^\s?$/.test(before) || before.at(-1) === '\n' || /[\r\n]/.test(message.charAt(at + '</think>'.length));
  const isInCode = before.split('```').length % 2 === 0;
  return isAtEdge && !isInCode && !before.includes('<think') ? `<think>${message}` : message;
}

/** A message without the reasoning that a model has written before its answer. */
export const answerText = (message: string): string => withOpeningTag(message).replace(LEADING_REASONING, '');

/** A message for a screen reader, without the marks of emphasis, code and headings. A `*` between figures stays. */
export const spokenText = (message: string, length?: number): string =>
  answerText(message)
    .slice(0, length)
    .replace(/(?<![\w)*])\*+(?=[^\s*])|(?<=[^\s*])\*+(?![\w(*])|`+|^#+ /gm, '');
