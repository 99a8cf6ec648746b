/** The URL that a text spells out, if it is a whole address that starts with http:// or https://. */
export const webAddress = (text: string): URL | undefined =>
  /^\s*https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
