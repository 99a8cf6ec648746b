const LEADING_REASONING = /^\s*<(think|thinking)>.*?(?:(?<!`)<\/\1>\s*|$)/s;

/** A message without the reasoning that a model has written before its answer. */
export const answerText = (message: string): string => message.replace(LEADING_REASONING, '');

/** A message for a screen reader, without the marks of emphasis, code and headings. A `*` between figures stays. */
export const spokenText = (message: string, length?: number): string =>
  answerText(message)
    .slice(0, length)
    .replace(/(?<![\w)*])\*+(?=[^\s*])|(?<=[^\s*])\*+(?![\w(*])|`+|^#+ /gm, '');
