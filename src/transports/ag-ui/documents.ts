// The parts of a run that a server keeps up to date with JSON Patch: the agent's state, and its activities.
import { immutableJSONPatch, type JSONPatchDocument } from 'immutable-json-patch';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { Events } from '../sse.js';
import { asText, requiredText } from '../wire.js';

/** A document after a patch, or nothing if the patch does not fit it. */
export function patched(document: Json | undefined, patch: Json | undefined): Json | undefined {
  try {
    return immutableJSONPatch<Json>(document, patch as unknown as JSONPatchDocument);
  } catch {
    return undefined;
  }
}

interface Activity {
  type: Json | undefined;
  content: Json;
}

const describe = ({ type = '', content }: Activity): string => `${asText(type)}: ${asText(content)}`;

/** Shows each activity among the model's reasoning, since it tells of work and is no part of the answer. */
export class ActivityReader {
  readonly #activities = new Map<string, Activity>();

  *read(event: JsonObject): Events {
    const id = `activity:${requiredText(event, 'messageId')}`;
    const known = this.#activities.get(id);
    if (known && event.replace === false) return;
    const content = event.type === 'ACTIVITY_DELTA' ? patched(known?.content, event.patch) : event.content;
    if (content === undefined) return;
    const activity = { type: event.activityType, content };
    this.#activities.set(id, activity);
    if (!known) yield { type: 'reasoning', id, delta: describe(activity) };
  }

  /** Shows how each activity ended. */
  *end(): Events {
    for (const [id, activity] of this.#activities) yield { type: 'text-end', id, text: describe(activity) };
  }
}
