// Everything that needs no DOM: tools, the assistant, cards and transports.
export type { ErrorContext } from './assistant/shared/reporter.js';
export { ToolError } from './assistant/tools/tool-error.js';
export {
  defineCollector,
  type Asker,
  type Collector,
  type CollectorDefinition,
} from './assistant/answers/collector.js';
export { createAssistant, type Assistant, type AssistantOptions } from './assistant/create-assistant.js';
export type { PlanState, Session, StepOutcome } from './assistant/operations.js';
export type { Plan, PlanStep } from './model/plan.js';
export type { Prompt, Provider, ProviderEvent } from './assistant/loop/provider.js';
export type { Composition, Inquiry } from './assistant/answers/inquiry.js';
export type { CallResult, Message, ProposedCall } from './model/messages.js';
export { scriptedProvider, type ScriptInput, type ScriptReply } from './assistant/loop/providers/scripted-provider.js';
export {
  templateProvider,
  type Template,
  type TemplateProviderOptions,
} from './assistant/loop/providers/template-provider.js';
export {
  defineTool,
  type CallInfo,
  type Confirmation,
  type Display,
  type Question,
  type RenderHooks,
  type RunningCall,
  type Tool,
  type ToolDefinition,
} from './assistant/tools/tool.js';
export type { ToolResultBlock } from './model/messages.js';
export type { Answer, Evidence, ProviderStatus, Section } from './model/answer/answer.js';
export { CardUIBuilder } from './model/card/card-builder.js';
export type * from './model/card/card.js';
export type { CallStatus, Decision, Report, Verdict } from './model/request/decision.js';
export { stringify, type Json, type JsonObject } from './model/json/json.js';
export { parseJson } from './model/json/parse-json.js';
export type { Catalog, ConfirmationRequest, Risk, ToolCall, ToolPresentation } from './model/request/request.js';
export type { Capabilities, ChatMessage, Transport, TransportEvent, Turn } from './model/transport.js';
export { adkTransport } from './transports/adk/index.js';
export { agUiTransport } from './transports/ag-ui/index.js';
export { aiSdkTransport } from './transports/ai-sdk/index.js';
export { emissaryTransport } from './transports/emissary/index.js';
export { langGraphTransport } from './transports/langgraph/index.js';
export type { TransportOptions } from './transports/options.js';
