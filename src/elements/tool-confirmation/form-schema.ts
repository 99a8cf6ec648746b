import { isObject, type JsonObject } from '../../model/json/json.js';
import type { Call } from '../../model/request/request.js';

const payloadSchemas = new WeakMap<Call, JsonObject | undefined>();

/** The schema of what the form edits. A schema is about the arguments, so of a payload it says only what it names. */
export function formSchema(call: Call): JsonObject | undefined {
  const { schema, payload, config = {} } = call;
  if (!payload || !schema) return schema;
  if (!payloadSchemas.has(call)) {
    const inPayload = (name: unknown): boolean =>
      Object.hasOwn(payload, name as string) || !Object.hasOwn(config, name as string);
    const properties = Object.entries(isObject(schema.properties) ? schema.properties : {});
    const named = properties.filter(([name]) => inPayload(name));
    const required = Array.isArray(schema.required) ? schema.required.filter(inPayload) : [];
    // A question's schema names no argument, and its payload may start empty.
    const isQuestion = named.length > 0 && named.length === properties.length;
    const applies = isQuestion || named.some(([name]) => Object.hasOwn(payload, name));
    payloadSchemas.set(call, applies ? { ...schema, properties: Object.fromEntries(named), required } : undefined);
  }
  return payloadSchemas.get(call);
}
