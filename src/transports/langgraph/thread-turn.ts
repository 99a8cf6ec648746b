import type { TransportEvent, Turn } from '../../model/transport.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { CallCheck } from '../call-check.js';
import type { TransportOptions } from '../options.js';
import type { TypedSecrets } from '../secrets/typed-secrets.js';
import { readFrames, type Events } from '../sse.js';
import { localized as sharedNote } from '../strings.js';
import { asText, textOf } from '../wire.js';
import { endingsWithoutResult } from './endings.js';
import { MessageReader } from './message-reader.js';
import { printOf, readPause } from './pause.js';
import { readSnapshot, type Snapshot } from './snapshot.js';
import { localized } from './strings.js';
import { Threads, type ThreadSummary } from './threads.js';

/** The error of a run that failed, as its thread has it. */
function failureOf({ tasks }: Snapshot): UserFacingError {
  const detail = tasks.map(({ error }) => textOf(error)).find(Boolean);
  return new UserFacingError(detail ? sharedNote('backendError', { detail }) : localized('langGraphRunFailed'));
}

/**
 * One turn with a thread. The stream only shows the answer as it comes. What a thread waits for is always read from its
 * state, so a new pause, a reload, a cut stream and another device all take one path.
 */
export class ThreadTurn {
  readonly threads: Threads;
  readonly reader: MessageReader;
  readonly #turn: Turn;
  readonly #secrets: TypedSecrets | undefined;

  constructor(options: TransportOptions, turn: Turn, secrets?: TypedSecrets) {
    this.threads = new Threads(options, turn);
    this.reader = new MessageReader(turn);
    this.#turn = turn;
    this.#secrets = secrets;
  }

  async snapshotOf(thread: ThreadSummary): Promise<Snapshot> {
    return readSnapshot(thread, await this.threads.state(thread.id));
  }

  /** Waits for any run to end, and reads the thread. Gives nothing if it is gone. */
  async look(): Promise<Snapshot | undefined> {
    const id = this.reader.saved.id ?? this.#turn.conversationId;
    let thread = await this.threads.findSettled(id);
    while (thread) {
      const snapshot = await this.snapshotOf(thread);
      // Another device may have started a run between the two requests, and the state is then that of half a run.
      thread = await this.threads.findSettled(id);
      if (thread?.updatedAt === snapshot.thread.updatedAt) return snapshot;
    }
    return undefined;
  }

  /** Whether the thread still waits at the pause of the latest card. */
  stillWaits(snapshot: Snapshot): boolean {
    const { pause } = this.reader.saved;
    return !!pause && !pause.answered && pause.print === printOf(snapshot);
  }

  /** Reads a run's stream, and then what its thread adds. That also makes up for a stream that broke. */
  async *follow(threadId: string, response: Response): AsyncGenerator<TransportEvent> {
    const { reader } = this;
    let broken: Error | undefined;
    try {
      yield* readFrames(response, this.#turn, reader);
    } catch (error) {
      this.#turn.signal.throwIfAborted();
      broken = error as Error;
    }
    const thread = await this.threads.findSettled(threadId).catch((error: unknown) => {
      throw broken ?? error;
    });
    if (!thread) throw broken ?? new UserFacingError(sharedNote('backendStopped'));
    const isComplete = !broken && thread.status === 'idle' && reader.isComplete;
    const snapshot = isComplete ? readSnapshot(thread, {}) : await this.snapshotOf(thread);
    const reported = broken && textOfError(broken).code === 'backendError' ? broken : undefined;
    yield* this.catchUp(snapshot);
    if (reported || thread.status === 'error') throw reported ?? failureOf(snapshot);
    const [step] = snapshot.tasks;
    if (thread.status === 'interrupted' && step && !snapshot.isHeld) {
      yield { type: 'error', ...localized('langGraphBreakpoint', { name: asText(step.name) }) };
    }
  }

  /** Tells what the thread's state adds to the chat: messages, results, and a pause that has no card yet. */
  *catchUp(snapshot: Snapshot): Events {
    const { reader } = this;
    const { saved } = reader;
    const { thread, interrupts } = snapshot;
    yield* reader.readMessages(snapshot.allMessages);
    if (this.stillWaits(snapshot)) return yield* this.#finish(thread);
    yield* endingsWithoutResult(saved, snapshot);
    if (snapshot.isHeld && interrupts.length === 0) saved.open = [];
    if (interrupts.length === 0) return yield* this.#finish(thread, reader.check);

    const check = new CallCheck(this.#secrets);
    const { pause, event } = readPause(snapshot, check);
    saved.pause = pause;
    yield* this.#finish(thread, check);
    yield event;
  }

  *#finish({ id, updatedAt }: ThreadSummary, check?: CallCheck): Events {
    Object.assign(this.reader.saved, { id, updatedAt });
    this.reader.save();
    if (check) yield* check.notices();
  }
}
