export type { CallStatus, CancelCause, Decision, DecisionDetail, Outcome } from './model/request/decision.js';
export type { Json, JsonObject } from './model/json/json.js';
export type { ConfirmationRequest, JsonSchema, Risk, ToolCall } from './model/request/request.js';
export type { Strings } from './elements/shared/settings.js';
