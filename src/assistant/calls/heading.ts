import type { CallHeading } from '../../model/transport.js';
import type { Tool } from '../tools/tool.js';

export function headingOf({ title, formats }: CallHeading = {}): CallHeading {
  return { ...(title && { title }), ...(formats && { formats }) };
}

/** Adds its tool's title and formats to the event of a call, since one that needs no decision gets no request. */
export function withHeading<Event extends { type: string; name?: string }>(
  event: Event,
  tools: ReadonlyMap<string, Tool>,
): Event {
  return event.type === 'call' ? { ...event, ...headingOf(tools.get(event.name!)) } : event;
}
