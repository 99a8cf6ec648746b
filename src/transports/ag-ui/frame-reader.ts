import type { JsonObject } from '../../model/json/json.js';
import type { Events, FrameReader } from '../sse.js';
import { textOf } from '../wire.js';
import type { RunContext, Translator } from './dialects/dialect.js';
import { fromDialects, loadFrameworks, translatorFor } from './dialects/index.js';
import type { ActivityReader, patched } from './documents.js';
import type { RunReader } from './run-reader.js';
import type { ServerClock } from './server-clock.js';
import type { Thread } from './thread.js';

const NEEDS_PATCHES = /^(STATE_DELTA|ACTIVITY_(SNAPSHOT|DELTA))$/;

/** Takes a run's frames through the dialects to its reader, and fetches the code for the rarer ones as they come. */
export class AgUiFrameReader implements FrameReader {
  readonly #thread: Thread;
  readonly #reader: RunReader;
  readonly #context: RunContext;
  readonly #clock: ServerClock;
  #translator?: Required<Translator>;
  #documents?: { patch: typeof patched; activities: ActivityReader };
  /** A patch did not fit, so the state is not known until the next snapshot. */
  #isStateLost = false;

  constructor(thread: Thread, reader: RunReader, context: RunContext, clock: ServerClock) {
    this.#thread = thread;
    this.#reader = reader;
    this.#context = context;
    this.#clock = clock;
  }

  prepare(frame: JsonObject): Promise<void> | undefined {
    const needsPatches = !this.#documents && NEEDS_PATCHES.test(textOf(frame.type) ?? '');
    return needsPatches || !this.#translator ? this.#load(frame, needsPatches) : undefined;
  }

  *read(frame: JsonObject): Events {
    this.#clock.hear(frame.timestamp);
    for (const event of this.#translator!.translate(frame)) yield* this.#readEvent(event);
  }

  /** Reads what was held back until the stream closed. */
  *end(): Events {
    for (const event of this.#translator?.end() ?? []) yield* this.#readEvent(event);
    yield* this.#documents?.activities.end() ?? [];
  }

  save(): void {
    this.#thread.save();
  }

  async #load(frame: JsonObject, needsPatches: boolean): Promise<void> {
    const thread = this.#thread;
    if (!this.#translator) {
      thread.isBuiltIn ||= fromDialects((dialect) => dialect.recognises?.(frame));
      if (thread.needsFrameworks) await loadFrameworks();
      this.#translator = translatorFor(this.#context, thread.needsFrameworks);
    }
    // The answer and its calls do not depend on these, so the run is read on without them.
    const loaded = needsPatches ? await import('./documents.js').catch(() => undefined) : undefined;
    if (loaded) this.#documents = { patch: loaded.patched, activities: new loaded.ActivityReader() };
  }

  *#readEvent(event: JsonObject): Events {
    const { type, snapshot, delta } = event;
    const thread = this.#thread;
    if (type === 'STATE_SNAPSHOT') [thread.state, this.#isStateLost] = [snapshot ?? {}, false];
    else if (type === 'STATE_DELTA') {
      const state = this.#isStateLost ? undefined : this.#documents?.patch(thread.state, delta);
      // A stale state sent back could overwrite the server's.
      [thread.state, this.#isStateLost] = [state ?? {}, state === undefined];
    } else if (NEEDS_PATCHES.test(textOf(type) ?? '')) yield* this.#documents?.activities.read(event) ?? [];
    else yield* this.#reader.read(event);
  }
}
