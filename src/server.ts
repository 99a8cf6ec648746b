// The server side: an AG-UI handler that enforces decisions, and the ledger that it keeps them in.
export type { CallRecord, Ledger, Scope } from './assistant/calls/ledger.js';
export { remoteAssistant, type RemoteAssistantOptions } from './assistant/remote-assistant.js';
export type { ServedAssistant } from './assistant/served-assistant.js';
export type { ErrorContext } from './assistant/shared/reporter.js';
export { ToolError } from './assistant/tools/tool-error.js';
export type { CallFilter } from './server/call-filter.js';
export { createHandler, type Handler, type HandlerOptions } from './server/handler.js';
export { toNodeHandler, type NodeRequest, type NodeResponse } from './server/node.js';
export { runOnce, type OnceCall } from './server/run-once.js';
export { sweep } from './server/server-events.js';
export { settle } from './server/settle.js';
export { sqlLedger } from './server/sql-ledger.js';
export type { SqlClient } from './server/sql-client.js';
