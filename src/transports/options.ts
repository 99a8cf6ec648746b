/** HTTP headers by name. One whose value is `null` or `undefined` is left out. */
export type HeaderValues = Record<string, string | null | undefined>;

/** How to reach a backend. Each transport reads the options that its protocol has a use for. */
export interface TransportOptions {
  /** The route itself for AG-UI and the AI SDK; the server's base URL for ADK, Emissary and LangGraph. */
  endpoint: string;
  /** A function is called before every request, so that a token can be refreshed. */
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
  /** @internal Called once after a 401, with the refused headers and WWW-Authenticate. `true` repeats the request. */
  renewSignIn?(refused: Headers, challenge: string | null): Promise<boolean>;
  /** @internal Where AG-UI keeps the token that a server offers to anonymous visitors. Local storage by default. */
  visitorStorage?(): Storage | undefined;
  /** Whether cookies go with requests, as in `fetch`. */
  credentials?: 'omit' | 'same-origin' | 'include';
  /** ADK's app, Emissary's assistant, or LangGraph's graph or assistant. */
  assistantId?: string;
  /** ADK's user, or the owner of LangGraph's threads. By default each visitor gets a random one. */
  userId?: string;
  /** Emissary's user. */
  userEmail?: string;
  /** Set this only if your AG-UI or AI SDK backend runs the arguments as the user edited them. */
  acceptsEdits?: boolean;
}

/** Names a backend and its user, as `Transport.id`. */
export function transportId(protocol: string, { endpoint, assistantId, userId, userEmail }: TransportOptions): string {
  const [url, ...names] = [endpoint, assistantId, userId, userEmail].map((value) => value?.trim() ?? '');
  return JSON.stringify([protocol, url!.replace(/\/+$/, ''), ...names]);
}
