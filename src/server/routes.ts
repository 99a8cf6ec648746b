import { valueAt, type Json } from '../model/json/json.js';
import { serveFileLimits } from './attached-files.js';
import { serveGrants } from './grants.js';
import { serveConversation, serveConversations, serveDelete } from './history.js';
import { serveApproval, serveApprovalDecision, serveApprovals } from './inbox.js';
import { serveCancel, serveExplain, serveProviders } from './operations.js';
import type { Server, SignedInRequest } from './route-context.js';
import { serveRun } from './serve-run.js';
import { serveStatus } from './status.js';
import { serveWithdraw } from './withdraw.js';

/** One thing that the handler serves. */
export interface Route {
  method: 'GET' | 'POST';
  /** The last segment of the address. By default any. */
  path?: string;
  /** A field that the body must have. */
  field?: string;
  serve(server: Server, request: SignedInRequest): Promise<Response>;
}

/** The first that fits is taken. A run is known by its body, so that the handler can be mounted at any path. */
const ROUTES: readonly Route[] = [
  { method: 'GET', path: 'providers', serve: serveProviders },
  { method: 'GET', path: 'files', serve: serveFileLimits },
  { method: 'GET', path: 'conversations', serve: serveConversations },
  { method: 'GET', path: 'conversation', serve: serveConversation },
  { method: 'GET', path: 'approvals', serve: serveApprovals },
  { method: 'GET', path: 'approval', serve: serveApproval },
  { method: 'POST', field: 'runId', serve: serveRun },
  { method: 'POST', field: 'withdraw', serve: serveWithdraw },
  { method: 'POST', field: 'statusOf', serve: serveStatus },
  { method: 'POST', field: 'grants', serve: serveGrants },
  { method: 'POST', path: 'cancel', serve: serveCancel },
  { method: 'POST', path: 'delete', serve: serveDelete },
  { method: 'POST', path: 'explain', serve: serveExplain },
  { method: 'POST', path: 'approval', serve: serveApprovalDecision },
  // Anything else is read as a run, which names the field that it lacks.
  { method: 'POST', serve: serveRun },
];

/** The routes that fit a request's method and address. Its body is read only once its user is known. */
export function routesFor({ method, url }: Request): Route[] {
  const last = new URL(url).pathname.split('/').findLast(Boolean);
  return ROUTES.filter((route) => route.method === method && (route.path === undefined || route.path === last));
}

/** Whether a body has what a route is known by. */
export function fitsBody({ field }: Route, body: Json): boolean {
  return field === undefined || valueAt(body, [field]) !== undefined;
}
