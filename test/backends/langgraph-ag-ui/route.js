import { EventEncoder } from '@ag-ui/encoder';
import { LangGraphAgent } from '@ag-ui/langgraph';

const encoder = new EventEncoder();

/** Gives the handler for `POST` at the chat's endpoint. `options` has `deploymentUrl` and `graphId`. */
export const routeFor = (options) => async (request) => {
  const events = new LangGraphAgent(options).run(await request.json());
  let subscription;
  const stream = new ReadableStream({
    start(controller) {
      subscription = events.subscribe({
        next: (event) => controller.enqueue(encoder.encodeBinary(event)),
        error: (error) => controller.error(error),
        complete: () => controller.close(),
      });
    },
    cancel: () => subscription.unsubscribe(),
  });
  return new Response(stream, { headers: { 'content-type': 'text/event-stream' } });
};
