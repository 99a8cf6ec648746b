import { StartError } from '../start-error.js';

const PATIENCE = 10_000;

/** Asks a server for something harmless. If nothing answers, start-up stops; `setting` is where its address stands. */
export async function reach(subject: string, setting: string, url: string, init: RequestInit): Promise<Response> {
  try {
    return await fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.timeout(PATIENCE) });
  } catch (error) {
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    const reason = name === 'TimeoutError' ? 'no answer in time' : (cause?.code ?? cause?.message ?? name);
    const { origin } = new URL(url);
    throw new StartError(
      `The ${subject} at ${origin} could not be reached (${reason}): start it, or correct ${setting}.`,
    );
  }
}
