import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import { MAX_BYTES } from '../../model/request/limits.js';
import { parseJson } from '../../model/json/parse-json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Turn } from '../../model/transport.js';
import {
  detailOf,
  isWebPage,
  noAnswer,
  readErrorBody,
  readPieces,
  readText,
  statusProblem,
  tooLarge,
} from '../http.js';
import { asText, jsonOrText, listOf, objectOf, textOf } from '../wire.js';
import { localized as sharedNote } from '../strings.js';
import { localized } from './strings.js';

/** The protocol's three errors, which are all raised before any tool runs. */
const REFUSAL = /^(Tool '.+' (not available|requires '.+' configuration)|User does not have permission for tool)/;

function refusalIn(body: Json): UserFacingError | undefined {
  const { error, available_tools: available } = objectOf(body);
  const detail = detailOf(body);
  if (!error || !(REFUSAL.test(detail) || Array.isArray(available))) return undefined;
  const tools = listOf(available).map(asText).join(', ');
  const said = tools
    ? localized('emissaryUnavailable', { detail: detail.replace(/\.$/, ''), tools })
    : localized('emissaryRefused', { detail });
  return new UserFacingError(said, { refused: true });
}

const isReply = (body: Json): body is JsonObject =>
  isObject(body) && ['answer', 'error', 'tools_used'].some((key) => key in body);

/** The error that a JSON reply reports, if any. */
export function errorIn(reply: JsonObject): UserFacingError | undefined {
  if (!reply.error) return undefined;
  return refusalIn(reply) ?? new UserFacingError(sharedNote('backendError', { detail: detailOf(reply) }));
}

/** Reads a response as one JSON reply, or as pieces of streamed text. */
export async function* readReply(response: Response, turn: Turn): AsyncGenerator<JsonObject | string, void, void> {
  if (!response.ok) {
    const body = await readErrorBody(response, turn);
    throw refusalIn(body) ?? statusProblem(response, body);
  }
  if (/\bjson\b/i.test(response.headers.get('content-type') ?? '')) {
    const body = parseJson(await readText(response, turn), { field: "The server's answer" });
    if (!isReply(body) && textOf(body) === undefined) throw noAnswer(response, body);
    return yield body as JsonObject | string;
  }

  // Flask labels any string as HTML, so the first character tells prose from what may be JSON or a web page.
  let held = '';
  let first: string | undefined;
  for await (const piece of readPieces(response, turn)) {
    held += piece;
    first ??= piece.trimStart()[0];
    if (first && !'{<'.includes(first)) {
      yield held;
      held = '';
    } else if (held.length > MAX_BYTES) throw tooLarge();
  }
  if (!first || isWebPage(held)) throw noAnswer(response, held);
  const body = jsonOrText(held);
  yield isReply(body) ? body : held;
}
