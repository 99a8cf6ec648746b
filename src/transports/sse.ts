import { isObject, type JsonObject } from '../model/json.js';
import { isOversized, MAX_BYTES } from '../model/limits.js';
import { parseJson } from '../model/parse-json.js';
import { Problem } from '../model/problem.js';
import type { TransportEvent, Turn } from '../model/transport.js';
import { note as modelNote } from '../model/words.js';
import { detailOf, readPieces, tooLarge } from './http.js';
import { jsonOrText } from './wire.js';
import { note } from './words.js';

const FIELD = 'An event from the server';

/** Enough of a body that is no stream to say what it is. */
const OPENING_LENGTH = 4096;

/** Room beside the limit for a frame's field names. */
const FRAMING = 1024;

/** What a frame means. */
export type Events = Generator<TransportEvent, void, void>;

/** Turns a protocol's frames into events. */
export interface FrameReader {
  read(frame: JsonObject): Events;
  /** Saves the transport's state. */
  save(): void;
}

function parseFrame(data: string): JsonObject {
  if (isOversized(data)) throw tooLarge();
  const frame = parseJson(data, { field: FIELD });
  if (!isObject(frame)) throw new Problem(modelNote('fieldInvalid', { field: FIELD }));
  return frame;
}

/** Adds an event, joining neighbouring deltas so that a fast stream costs one update a network read. */
function append(events: TransportEvent[], event: TransportEvent): void {
  const last = events.at(-1);
  const isDelta = event.type === 'text' || event.type === 'reasoning';
  if (isDelta && last?.type === event.type && last.id === event.id) last.delta += event.delta;
  else events.push(event);
}

/** Splits server-sent events out of text that comes in pieces. No protocol here uses a field other than `data`. */
class EventSplitter {
  #line = '';
  #data = '';
  /** The last piece ended with a CR, whose LF may open the next. */
  #afterReturn = false;

  /** How much is held of an event that is not yet whole. */
  get held(): number {
    return this.#line.length + this.#data.length;
  }

  /** Gives the data of each event that this piece completes. */
  feed(piece: string): string[] {
    const [first, ...others] = piece.slice(Number(this.#afterReturn && piece[0] === '\n')).split(/\r\n?|\n/);
    if (piece) this.#afterReturn = piece.endsWith('\r');
    const events: string[] = [];
    this.#line += first;
    for (const next of others) {
      if (this.#line.startsWith('data:')) this.#data += `${this.#line.slice('data:'.length)}\n`;
      else if (!this.#line) {
        events.push(this.#data.trim());
        this.#data = '';
      }
      this.#line = next;
    }
    return events.filter(Boolean);
  }
}

/** The `data` of each server-sent event, in a list for each network read. */
async function* readData(response: Response, turn: Turn): AsyncGenerator<string[]> {
  const splitter = new EventSplitter();
  let opening = '';
  let isStream = false;
  for await (const piece of readPieces(response, turn)) {
    opening += piece.slice(0, OPENING_LENGTH - opening.length);
    const events = splitter.feed(piece);
    isStream ||= events.length > 0;
    yield events;
    if (splitter.held > MAX_BYTES + FRAMING) throw tooLarge();
  }
  // Some servers leave out the last blank line. A last frame that is not whole was cut.
  const [last] = splitter.feed('\n\n');
  if (!isStream && !last) throw new Problem(note('streamMissing', { detail: detailOf(jsonOrText(opening)) }));
  if (!last) return;
  if (last !== '[DONE]' && !isObject(jsonOrText(last))) throw new Problem(note('streamCut'));
  yield [last];
}

/** Reads a stream of JSON frames through a protocol's reader. Returns whether it ended with `[DONE]`. */
export async function* readFrames(
  response: Response,
  turn: Turn,
  reader: FrameReader,
): AsyncGenerator<TransportEvent, boolean> {
  for await (const frames of readData(response, turn)) {
    const events: TransportEvent[] = [];
    try {
      for (const data of frames) {
        if (data === '[DONE]') return true;
        for (const event of reader.read(parseFrame(data))) append(events, event);
      }
    } finally {
      // A result must outlive a reload in mid-stream, and a bad frame must not lose the good ones before it.
      if (events.some((event) => event.type === 'outcome' && event.status !== 'running')) reader.save();
      yield* events;
    }
  }
  return false;
}
