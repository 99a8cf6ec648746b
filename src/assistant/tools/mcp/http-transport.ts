import {
  isJSONRPCRequest,
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
  type StreamableHTTPClientTransportOptions,
} from '@modelcontextprotocol/client';

/** Our own JSON-RPC error code, for a reply that ended without an answer. */
export const NO_ANSWER = -31_999;

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1];

/** The official transport, which also tells in whose reply a message came, and when a reply ends without its answer. */
export class HttpTransport extends StreamableHTTPClientTransport {
  /** For each message in the reply to a request that was sent with a `relatedRequestId`, that id. */
  readonly origins = new WeakMap<JSONRPCMessage, RequestId>();
  readonly #lines = new Set<StreamableHTTPClientTransport>();
  readonly #url: URL;
  readonly #options: StreamableHTTPClientTransportOptions;

  constructor(url: URL, options: StreamableHTTPClientTransportOptions) {
    super(url, options);
    this.#url = url;
    this.#options = options;
  }

  /** Left to itself, the client waits for a reply whose stream has ended until its time is up. */
  override send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions): Promise<void> {
    if (!isJSONRPCRequest(message) || !message.method.startsWith('tools/')) return super.send(message, options);
    const error = { code: NO_ANSWER, message: 'The connection ended without an answer.' };
    const giveUp = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    const { relatedRequestId: origin } = { ...options } as { relatedRequestId?: RequestId };
    return origin === undefined
      ? super.send(message, { ...options, onRequestStreamEnd: giveUp })
      : this.#sendApart(message, origin, giveUp);
  }

  override async close(): Promise<void> {
    await Promise.all([...this.#lines].map((line) => line.close()));
    await super.close();
  }

  /** One transport hands on the messages of all its replies alike, so this request gets its own, in the same session. */
  async #sendApart(request: JSONRPCRequest, origin: RequestId, giveUp: () => void): Promise<void> {
    const { sessionId, protocolVersion } = this;
    const line = new StreamableHTTPClientTransport(this.#url, { ...this.#options, sessionId, protocolVersion });
    this.#lines.add(line);
    line.onclose = () => this.#lines.delete(line);
    line.onmessage = (message) => {
      this.origins.set(message, origin);
      this.onmessage?.(message);
      if (!('method' in message) && message.id === request.id) void line.close();
    };
    const onRequestStreamEnd = (): void => {
      giveUp();
      void line.close();
    };
    try {
      await line.start();
      await line.send(request, { onRequestStreamEnd });
    } catch (error) {
      await line.close();
      throw error;
    }
  }
}
