import { stringify } from '../model/json/json.js';

/** Proxies close a connection that stays silent for about a minute. */
const KEEP_ALIVE_MS = 10_000;

/** How far the stream gets ahead of its reader. */
const BUFFER_BYTES = 256 * 1024;

/** Sends events as fast as the client takes them. `onLeave` is called when it goes before their end. */
export function eventStream(events: AsyncIterable<object[]> | Iterable<object[]>, onLeave?: () => void): Response {
  const encoder = new TextEncoder();
  let open = true;
  let wake = (): void => {};

  async function pump(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const isFull = (): boolean => open && controller.desiredSize! <= 0;
    const send = (text: string): void => {
      if (open && text) controller.enqueue(encoder.encode(text));
    };
    const timer = setInterval(() => isFull() || send(': keep-alive\n\n'), KEEP_ALIVE_MS);
    try {
      for await (const group of events) {
        send(group.map((event) => `data: ${stringify(event)}\n\n`).join(''));
        if (isFull()) await new Promise<void>((resolve) => (wake = resolve));
      }
      if (open) controller.close();
    } catch (error) {
      controller.error(error);
    } finally {
      clearInterval(timer);
    }
  }

  const body = new ReadableStream<Uint8Array>(
    {
      start: (controller) => void pump(controller),
      pull: () => wake(),
      cancel() {
        open = false;
        wake();
        onLeave?.();
      },
    },
    new ByteLengthQueuingStrategy({ highWaterMark: BUFFER_BYTES }),
  );
  const headers = {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  };
  return new Response(body, { headers });
}
