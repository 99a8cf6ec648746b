export type { CallStatus, CancelCause, Decision, DecisionDetail, Outcome } from './model/decision.js';
export type { Json, JsonObject } from './model/json.js';
export type { ConfirmationRequest, JsonSchema, Risk, ToolCall } from './model/request.js';
export type { Strings } from './elements/shared/settings.js';
