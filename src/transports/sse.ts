import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { isObject, type Json, type JsonObject } from '../model/json/json.js';
import { isOversized, MAX_BYTES } from '../model/request/limits.js';
import { parseJson } from '../model/json/parse-json.js';
import { UserFacingError } from '../model/user-facing-error.js';
import type { TransportEvent, Turn } from '../model/transport.js';
import { localized as modelNote } from '../model/strings.js';
import { detailOf, noAnswer, readPieces, tooLarge } from './http.js';
import { jsonOrText, listOf, objectOf } from './wire.js';
import { localized } from './strings.js';

const FIELD = 'An event from the server';

/** Enough of a body that is no stream to say what it is. */
const OPENING_LENGTH = 100_000;

/** Room beside the limit for a frame's field names. */
const FRAMING = 1024;

/** An AG-UI snapshot holds a whole conversation, so the limit of one frame would end that for good. */
const SNAPSHOT = /^(data: ?)?\{\s*"type":\s*"MESSAGES_SNAPSHOT"/;
const MAX_SNAPSHOT_LENGTH = 8 * MAX_BYTES;

/** What a frame means. */
export type Events = Generator<TransportEvent, void, void>;

/** Turns a protocol's frames into events. */
export interface FrameReader {
  /** Fetches the code that a frame needs, if it is not there yet. */
  prepare?(frame: JsonObject): Promise<void> | undefined;
  /** `name` is that of the event, where it has one. */
  read(frame: JsonObject, name?: string): Events;
  /** Reads a named event that is a list. Without this, it is taken for an aside. */
  readList?(frame: Json[], name: string): Events;
  /** Saves the transport's state. */
  save(): void;
}

/** A frame that is this short cannot be nested too deeply. */
const SHORT_FRAME = 500;

/**
 * Reads a small frame with the browser's faster parser. Where the result is written just as it came, no digit was lost
 * and no key stood twice.
 */
function parsePlainly(data: string): Json | undefined {
  if (data.length > SHORT_FRAME || /\d{16}/.test(data)) return undefined;
  try {
    const frame = JSON.parse(data) as Json;
    return JSON.stringify(frame) === data ? frame : undefined;
  } catch {
    return undefined;
  }
}

function parseFrame(data: string): JsonObject {
  if (isOversized(data) && !SNAPSHOT.test(data)) throw tooLarge();
  const frame = parsePlainly(data) ?? parseJson(data, { field: FIELD });
  if (!isObject(frame)) throw new UserFacingError(modelNote('fieldInvalid', { field: FIELD }));
  return frame;
}

/** Whether an event is none of the protocol's, as a ping is. Some servers name their frames too, but those are objects. */
const isAside = (name: string | undefined, data: string): boolean =>
  ![undefined, 'message', 'error'].includes(name) && data !== '[DONE]' && !data.startsWith('{');

const isErrorFrame = ({ type, errorText }: JsonObject): boolean => type === 'RUN_ERROR' || errorText !== undefined;

/** Adds an event, joining neighbouring deltas so that a fast stream costs one update a network read. */
function append(events: TransportEvent[], event: TransportEvent): void {
  const last = events.at(-1);
  const isDelta = event.type === 'text' || event.type === 'reasoning';
  if (isDelta && last?.type === event.type && last.id === event.id) last.delta += event.delta;
  else events.push(event);
}

/** The server-sent events of a response, in a list for each network read. */
async function* readMessages(response: Response, turn: Turn): AsyncGenerator<EventSourceMessage[]> {
  const messages: EventSourceMessage[] = [];
  let isStream = false;
  let overflowed = false;
  const parser = createParser({
    maxBufferSize: MAX_SNAPSHOT_LENGTH,
    onEvent(message) {
      const data = message.data.trim();
      if (!data && message.event !== 'error') return;
      isStream = true;
      messages.push({ event: message.event, data });
    },
    onError: ({ type }) => void (overflowed ||= type === 'max-buffer-size-exceeded'),
  });
  let opening = '';
  let line = { start: '', length: 0 };
  for await (const piece of readPieces(response, turn)) {
    opening += piece.slice(0, OPENING_LENGTH - opening.length);
    parser.feed(piece);
    yield messages.splice(0);
    const newLine = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1;
    if (newLine > 0) line = { start: '', length: 0 };
    line.start += piece.slice(newLine, newLine + FRAMING - line.start.length);
    line.length += piece.length - newLine;
    if (overflowed || (line.length > MAX_BYTES + FRAMING && !SNAPSHOT.test(line.start))) throw tooLarge();
  }
  // Some servers leave out the last blank line. A last frame that is not whole was cut.
  parser.feed('\n\n');
  if (!isStream) throw noAnswer(response, jsonOrText(opening));
  const isCut = ({ event, data }: EventSourceMessage): boolean =>
    !isAside(event, data) && event !== 'error' && data !== '[DONE]' && !isObject(jsonOrText(data));
  if (messages.some(isCut)) throw new UserFacingError(localized('streamCut'));
  yield messages;
}

/** Reads a stream of JSON frames through a protocol's reader. Returns whether it ended with `[DONE]`. */
export async function* readFrames(
  response: Response,
  turn: Turn,
  reader: FrameReader,
): AsyncGenerator<TransportEvent, boolean> {
  for await (const messages of readMessages(response, turn)) {
    const events: TransportEvent[] = [];
    try {
      for (const { event: name, data } of messages) {
        if (data === '[DONE]') return true;
        if (isAside(name, data)) {
          for (const event of reader.readList?.(listOf(jsonOrText(data)), name ?? '') ?? []) append(events, event);
          continue;
        }
        // An error in the protocol's own form is its reader's to judge.
        if (name === 'error' && !isErrorFrame(objectOf(jsonOrText(data)))) {
          throw new UserFacingError(localized('backendError', { detail: detailOf(jsonOrText(data)) }));
        }
        const frame = parseFrame(data);
        const loading = reader.prepare?.(frame);
        if (loading) await loading;
        for (const event of reader.read(frame, name)) append(events, event);
      }
    } finally {
      // A result must outlive a reload in mid-stream, and a bad frame must not lose the good ones before it.
      if (events.some((event) => event.type === 'outcome' && event.status !== 'running')) reader.save();
      yield* events;
    }
  }
  return false;
}
