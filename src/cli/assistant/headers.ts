/** A config's headers for one user, whose id is already percent-encoded. */
export const headersFor = (encodedUser: string, headers: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, value.split('{user}').join(encodedUser)]));
