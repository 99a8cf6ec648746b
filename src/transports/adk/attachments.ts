// What an event holds for the person beside its text: files and sources.
import type { AttachedFile, SentFile } from '../../model/files.js';
import { fingerprint } from '../../model/id.js';
import { stringify, type Json, type JsonObject } from '../../model/json/json.js';
import type { Events } from '../sse.js';
import { objectOf, objectsOf, textOf } from '../wire.js';
import { partsOf } from './prose.js';

/** The parts of the person's message. Models refuse a part whose text is empty. */
export const messageParts = (text: string, files: readonly AttachedFile[] = []): object[] => [
  ...(text || files.length === 0 ? [{ text }] : []),
  ...files.map(({ name, mediaType, data }) => ({ inlineData: { mimeType: mediaType, displayName: name, data } })),
];

function fileIn({ inlineData, fileData }: JsonObject): SentFile[] {
  if (!inlineData && !fileData) return [];
  const { displayName, mimeType, data, fileUri } = objectOf(inlineData ?? fileData);
  const url = textOf(fileUri);
  const name = textOf(displayName) ?? /^(?!data:)[^?#]*\/([^/?#]+)/.exec(url ?? '')?.[1];
  // Python writes bytes in the alphabet for URLs.
  const base64 = textOf(data)?.replaceAll('-', '+').replaceAll('_', '/');
  return [{ name, mediaType: textOf(mimeType), ...(inlineData ? { data: base64 } : { url }) }];
}

/** The files in an event's parts, and in those of its tools' results. */
export const filesOf = (event: JsonObject): SentFile[] =>
  partsOf(event)
    .flatMap((part) => [part, ...objectsOf(objectOf(part.functionResponse).parts)])
    .flatMap(fileIn);

/** A grounding chunk has one field, named after its kind: `web`, `retrievedContext`, `maps` and so on. */
const sourcesIn = (chunk: Json): JsonObject[] => objectsOf(Object.values(objectOf(chunk)));

function* attachmentsOf(event: JsonObject): Events {
  for (const file of filesOf(event)) yield { type: 'file', ...file };
  for (const name of Object.keys(objectOf(objectOf(event.actions).artifactDelta))) yield { type: 'file', name };

  const grounds = objectsOf(objectOf(event.groundingMetadata).groundingChunks).flatMap(sourcesIn);
  for (const source of [...grounds, ...objectsOf(objectOf(event.citationMetadata).citations)]) {
    const url = textOf(source.uri ?? source.sourceUri);
    const title = textOf(source.title ?? source.domain ?? source.documentName);
    if (url || title) yield { type: 'source', url, title };
  }
}

/** Tells an event's files and sources, but for those in `shown`. A stream may repeat them, and a stored session does. */
export function* readAttachments(event: JsonObject, shown: Set<unknown>): Events {
  for (const attachment of attachmentsOf(event)) {
    const print = fingerprint(stringify([event.invocationId, attachment]));
    if (!shown.has(print)) yield attachment;
    shown.add(print);
  }
}
