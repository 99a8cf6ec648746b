// A client reads at most 8 MiB at once, and keeps what it reads. The ledger and the model get the whole of a result.
import type { OutcomeEvent } from '../assistant/calls/events.js';
import { liftFiles } from '../model/embedded-files.js';
import type { SentFile } from '../model/files.js';
import { stringify } from '../model/json/json.js';
import { notesOf, type LocalizedText } from '../model/localized-text.js';
import type { Report } from '../model/request/decision.js';
import { isOversized } from '../model/request/limits.js';
import { localized } from './strings.js';

/** The most characters of a result's text that a client is sent. */
const MAX_TEXT = 250_000;

/** The most characters of text, and of cards as JSON, that the reports in one frame share. */
const SHARED_TEXT = 500_000;
const SHARED_CARDS = 1_500_000;

/** The start of a text, up to `length` characters, and never half of one. */
export const startOf = (text: string, length: number): string =>
  text.slice(0, text.codePointAt(length - 1)! > 0xffff ? length - 1 : length);

/** A text in pieces that each fit a frame. */
export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < text.length; at += pieces.at(-1)!.length) pieces.push(startOf(text.slice(at), MAX_TEXT));
  return pieces;
}

const shortenedNote = (text: string, length: number): LocalizedText | undefined =>
  text.length > length
    ? localized('serverShortened', { count: text.length - startOf(text, length).length })
    : undefined;

/** A text that says so where it was cut. */
export function shorten(text: string, length = MAX_TEXT): string {
  const note = shortenedNote(text, length);
  return note ? `${startOf(text, length)}\n${note.message}` : text;
}

/** What a run's client is told of a call, and of another decision that came first. */
export function shownInRun({ elsewhere, ...report }: OutcomeEvent): object {
  const text = elsewhere?.text && shorten(liftFiles(elsewhere.text).text);
  return { ...shownOf(report), ...(elsewhere && { elsewhere: { args: elsewhere.config, text } }) };
}

/** What a client is told of a call, in a frame that holds `count` such reports. */
export function shownOf(
  { status, progress, text, notes = [], data, ui, prose, granted, approval }: Report,
  count = 1,
): Report {
  const cardFits = !ui || stringify(ui).length <= SHARED_CARDS / count;
  const length = Math.min(MAX_TEXT, Math.floor(SHARED_TEXT / count));
  const whole = text ? liftFiles(text).text : '';
  const shown = text && shorten(whole, length);
  const tooLarge = cardFits || shown !== undefined ? undefined : localized('serverCardTooLarge');
  const cut = shortenedNote(whole, length);
  // A note repeats a part of the text, so a text that is cut goes without.
  const told = cut ? [cut] : [tooLarge, ...notes];
  const dataFits = !!data && data.length + whole.length <= length;
  return {
    status,
    progress,
    text: shown ?? tooLarge?.message,
    ...(dataFits && { data }),
    ...(cardFits && { ui }),
    prose,
    granted,
    ...(approval && { approval }),
    ...notesOf(...told),
  };
}

/** A file for a frame of its own. One that does not fit is only named. */
export function shownFile({ name, mediaType, data, url }: SentFile): SentFile {
  const file = { name, mediaType, data, url };
  return isOversized(stringify({ type: 'CUSTOM', name: 'file', value: file })) ? { name, mediaType } : file;
}

/** The files in a report's text. {@link shownOf} leaves them out, since a text that is cut would lose them. */
export const filesOf = ({ text = '' }: Report): SentFile[] => liftFiles(text).files.map(shownFile);
