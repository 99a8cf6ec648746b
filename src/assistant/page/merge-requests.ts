import type { Capabilities, TransportEvent } from '../../model/transport.js';
import type { OpenRequest } from '../calls/events.js';

type RequestEvent = TransportEvent & { type: 'request' };

/** A backend's own request. */
export interface BackendRequest {
  id: string;
  event: RequestEvent;
}

/** One card for the page's calls and for the backend's gate in the same pause, if it has one. */
export function mergeRequests(
  page: OpenRequest,
  gate: BackendRequest | undefined,
  transport: Capabilities | undefined,
): RequestEvent & { request: { id: string } } {
  if (!gate) return { type: 'request', request: page, capabilities: { edits: true, reasons: true, safeResend: false } };
  const { request } = gate.event;
  const { edits = false, reasons = false, remember } = { ...transport, ...gate.event.capabilities };
  const theirs = request.tools.map((tool) => {
    const call = typeof tool === 'string' ? { name: tool } : tool;
    // The card allows edits for the page's sake, so a backend that would ignore them has its calls locked.
    return edits || call.payload ? call : { ...call, editable: false };
  });
  return {
    type: 'request',
    // The backend's calls come first, so that their keys stay as it knows them.
    request: { ...request, id: `${gate.id}+${page.id}`, tools: [...theirs, ...page.tools] },
    capabilities: { edits: true, reasons, safeResend: false, ...(remember && { remember }) },
  };
}
