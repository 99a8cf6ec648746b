import { stringify } from '../model/json.js';
import type { WireEvent } from './ag-ui-events.js';

/** Proxies close a connection that stays silent for about a minute. */
const KEEP_ALIVE_MS = 10_000;

/** Sends events as they come. `onLeave` is called when the client goes before their end. */
export function eventStream(events: AsyncIterable<WireEvent[]>, onLeave: () => void): Response {
  const encoder = new TextEncoder();
  let open = true;
  const body = new ReadableStream<Uint8Array>({
    async start(controller) {
      const send = (text: string): void => {
        if (open && text) controller.enqueue(encoder.encode(text));
      };
      const timer = setInterval(() => send(': keep-alive\n\n'), KEEP_ALIVE_MS);
      try {
        for await (const group of events) send(group.map((event) => `data: ${stringify(event)}\n\n`).join(''));
        if (open) controller.close();
      } finally {
        clearInterval(timer);
      }
    },
    cancel() {
      open = false;
      onLeave();
    },
  });
  const headers = {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  };
  return new Response(body, { headers });
}
