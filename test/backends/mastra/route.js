import { EventEncoder } from '@ag-ui/encoder';
import { MastraAgent } from '@ag-ui/mastra';

const encoder = new EventEncoder();

/** Gives the handler for `POST` at the chat's endpoint. */
export const routeFor = (agent) => async (request) => {
  const events = new MastraAgent({ agent }).run(await request.json());
  let subscription;
  const stream = new ReadableStream({
    start(controller) {
      subscription = events.subscribe({
        next: (event) => controller.enqueue(encoder.encodeBinary(event)),
        // The adapter reports a failure as an event first, which breaking the stream would lose.
        error: () => controller.close(),
        complete: () => controller.close(),
      });
    },
    cancel: () => subscription.unsubscribe(),
  });
  return new Response(stream, { headers: { 'content-type': 'text/event-stream' } });
};
