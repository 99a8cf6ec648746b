import type { IncomingMessage } from 'node:http';
import type { Handler } from '../../server.js';
import type { Gate } from './gate.js';
import { logError } from './log.js';
import { pageResponse } from './pages/index.js';
import { json, notFound } from './responses.js';

/** What answers each part of the site. */
export interface SiteParts {
  agent: Handler<IncomingMessage>;
  gate: Gate;
  health(): Promise<Response>;
  widget(name: string, request: Request): Response;
  isAnonymous: boolean;
}

async function route(parts: SiteParts, request: Request, native: IncomingMessage): Promise<Response> {
  const { pathname } = new URL(request.url);
  if (/^\/agent(\/|$)/.test(pathname)) return parts.agent(request, native);
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return json(405, { error: 'Only /agent takes this method.' }, { allow: 'GET, HEAD' });
  }
  if (pathname.startsWith('/widget/')) return parts.widget(pathname.slice('/widget/'.length), request);
  switch (pathname) {
    case '/':
      return pageResponse('chat', parts.isAnonymous);
    case '/inbox':
      return pageResponse('inbox', parts.isAnonymous);
    case '/inbox/':
      // The pages' addresses are relative, so that a proxy can put the site under a path.
      return new Response(null, { status: 308, headers: { location: '../inbox' } });
    case '/user': {
      const user = await parts.gate.admit(request, native);
      return user instanceof Response ? user : json(200, user);
    }
    case '/health':
      return parts.health();
    default:
      return notFound();
  }
}

/** Answers every request to the site. It never rejects. */
export function siteHandler(parts: SiteParts): Handler<IncomingMessage> {
  return async (request, native) => {
    const response = await route(parts, request, native!).catch((error: unknown) => {
      logError(error);
      return json(500, { error: 'The server ran into a problem.' });
    });
    response.headers.set('x-content-type-options', 'nosniff');
    return response;
  };
}
