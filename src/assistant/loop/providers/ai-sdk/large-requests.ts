// The SDK and fetch hold several copies of a request while it lasts, so many very large ones at once fill the heap.
import { resultText } from '../../../calls/results.js';
import type { Prompt, ProviderEvent } from '../../provider.js';
import { filesToSend } from './user-content.js';

/** A request with fewer characters of results and files than this never waits. */
const LARGE = 500_000;
/** How many such characters the large requests of one process hold at a time. */
const BUDGET = 20_000_000;

let inUse = 0;
const waiting: (() => void)[] = [];

function sizeOf({ messages }: Prompt): number {
  const results = messages.flatMap((message) => (message.role === 'tool' ? message.results : []));
  const texts = [...results.map(resultText), ...[...filesToSend(messages)].map(({ data }) => data)];
  return texts.reduce((sum, text) => sum + text.length, 0);
}

/** Starts a reply once there is room for its request. One that is larger than the budget goes alone. */
export async function* whenRoom(
  prompt: Prompt,
  reply: AsyncIterable<ProviderEvent>,
): AsyncGenerator<ProviderEvent, void> {
  const size = sizeOf(prompt);
  if (size < LARGE) return void (yield* reply);
  while (inUse && inUse + size > BUDGET) {
    await new Promise<void>((resolve) => waiting.push(resolve));
    prompt.signal.throwIfAborted();
  }
  inUse += size;
  // After an abort, nobody may read this generator to its end.
  const release = (): void => {
    prompt.signal.removeEventListener('abort', release);
    inUse -= share;
    share = 0;
    for (const wake of waiting.splice(0)) wake();
  };
  let share = size;
  prompt.signal.addEventListener('abort', release);
  try {
    yield* reply;
  } finally {
    release();
  }
}
