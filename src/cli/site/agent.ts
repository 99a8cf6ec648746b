import type { IncomingMessage } from 'node:http';
import { createHandler, type Handler, type HandlerOptions } from '../../server.js';
import type { Gate } from './gate.js';
import { logEvent } from './log.js';

/** One request on its way through the handler. */
interface GatedRequest {
  native: IncomingMessage;
  /** What the gate answered in the handler's place. */
  answer?: Response;
}

export type AgentOptions = Pick<HandlerOptions, 'assistant' | 'ledger' | 'allowedOrigins'>;

/** `/agent` and the paths below it. */
export interface AgentRoute {
  serve: Handler<IncomingMessage>;
  close(): Promise<void>;
}

/** The gate stands inside `identify`. The handler's origin check thus comes first, and its CORS headers fit any answer. */
export function agentRoute(options: AgentOptions, gate: Gate): AgentRoute {
  const handler = createHandler<GatedRequest>({
    ...options,
    onEvent: logEvent,
    async identify(request, gated) {
      const admitted = await gate.admit(request, gated.native);
      if (!(admitted instanceof Response)) return admitted;
      gated.answer = admitted;
      return undefined;
    },
  });

  async function serve(request: Request, native?: IncomingMessage): Promise<Response> {
    const gated: GatedRequest = { native: native! };
    const response = await handler(request, gated);
    const { answer } = gated;
    if (!answer) return response;
    response.headers.forEach((value, name) => /^(access-control-|vary$)/.test(name) && answer.headers.set(name, value));
    answer.headers.append('access-control-expose-headers', 'retry-after, www-authenticate');
    return answer;
  }

  return { serve, close: () => handler.close() };
}
