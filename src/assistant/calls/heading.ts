import type { Tool } from '../tools/tool.js';

/** Adds its tool's title and formats to the event of a call, since one that needs no decision gets no request. */
export function withHeading<Event extends { type: string; name?: string }>(
  event: Event,
  tools: ReadonlyMap<string, Tool>,
): Event {
  const { title, formats } = (event.type === 'call' && tools.get(event.name!)) || {};
  return { ...event, ...(title && { title }), ...(formats && { formats }) };
}
