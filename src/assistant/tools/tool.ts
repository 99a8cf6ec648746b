import * as z from 'zod/mini';
import type { CardInput } from '../../model/card/card.js';
import type { Json, JsonObject } from '../../model/json/json.js';
import type { ToolResultBlock } from '../../model/messages.js';
import type { Choice } from '../../model/request/choices.js';
import type { JsonSchema, Risk, ToolPresentation } from '../../model/request/request.js';
import { faultInRule } from './approval-terms.js';

type Awaitable<T> = T | Promise<T>;

/** What a tool's checks know of a call. */
export interface CallInfo {
  /** Unique in its conversation, and the same on every retry. Pass it on as an idempotency key. */
  id: string;
  /** Whom the server's `identify` named. In the page it is empty. */
  user: string;
  /** The roles that `identify` gave. For a confirmed call they are as of the person's decision. */
  roles: readonly string[];
  conversationId: string;
  /** The copy of `pageContext` that came with the person's message, or a plan's `nextContext`. The browser wrote it. */
  context?: Json;
}

/** Who else must approve a call, once the person has confirmed it. */
export interface Approval {
  /** A role, or roles of which any will do. */
  by: string | readonly string[];
  /** How long the call waits for them, in milliseconds. Three days by default. */
  expiresIn?: number;
}

/** The same for every call, or a function that gives nothing for a call that needs no approval. */
export type ApprovalRule<Input> =
  Approval | { judge(input: Input, call: CallInfo): Awaitable<Approval | false | null | undefined | void> }['judge'];

/** What a handler asks the person. */
export interface Question {
  hint?: string;
  /** Data for the person to fill in. Where it is given, the arguments cannot be edited. */
  payload?: JsonObject;
}

/** What `call.ask` asks. */
export interface Ask<Schema = z.core.$ZodType | JsonSchema> extends Question {
  /** What the person fills in, starting from `payload`: an object schema from zod, or a JSON Schema. */
  schema?: Schema;
}

/** The person's answer to a handler's {@link Question}. */
export interface Confirmation {
  confirmed: boolean;
  payload?: JsonObject;
  reason?: string;
}

/** What a handler gets beside its input. */
export interface RunningCall extends CallInfo {
  /** Aborts when the person presses Stop or leaves, and when the tool's `timeout` has passed. */
  signal: AbortSignal;
  /** Reports how far the work is, from 0 to 1 where that is known. */
  progress(progress: number | undefined, text?: string): void;
  /**
   * Gives what the person filled in, once they have said yes. Until then it ends this run by throwing, and the handler
   * starts again after the yes. After a no it does not. So ask before any effect, and outside `try`.
   */
  ask<Schema extends z.core.$ZodType>(question: Ask<Schema> & { schema: Schema }): z.output<Schema>;
  ask(question?: Ask<JsonSchema>): JsonObject;
  /** The answer to `requestConfirmation`. */
  confirmation?: Confirmation;
  /** Ends this run and asks the person. The handler is then called again with `confirmation`, even after a no. */
  requestConfirmation(question?: Question): never;
}

/** What the handler of a tool that `staysOpen` needs beside that. @internal */
export interface ResumableCall extends RunningCall {
  /** The handler has run before, and asked. */
  hasAsked: boolean;
  /** Whether the call has ended, as when its card expired or the person wrote on. */
  isOver(): Promise<boolean>;
}

/** Where tools come from that can change while we run. @internal */
export interface ToolSource {
  /** From now on, keeps its tools in this map as they are at the source. */
  keepCurrent(tools: Map<string, Tool>): void;
  /** Asks the source now. */
  refresh(): Promise<void>;
}

/** What a hook shows: text, a card, or `null` for nothing. */
export type Display = string | CardInput | null;

/** What the person sees at each stage of a call. */
export interface RenderHooks<Input, Output> {
  queued?(input: Input): Display;
  progress?(update: { progress?: number; text?: string }, input: Input): Display;
  /** The person, or the permission check, said no. */
  declined?(reason: string | undefined, input: Input): Display;
  result?(output: Output, input: Input): Display;
  error?(error: unknown, input: Input): Display;
}

/** Everything about a tool but its schema. */
interface ToolBehaviour<Input, Output> {
  /** What the model calls it: up to 64 letters, digits, `_` and `-`. */
  name: string;
  /** The card's heading. `{amount}` stands for that argument. */
  title?: string;
  /** Tells the model, and the person, what it does. */
  description: string;
  risk?: Risk;
  /** How each argument is written wherever it is shown, by its name. */
  formats?: ToolPresentation['formats'];
  /** What the user can pick for each argument, by its name. A search belongs in the page's catalog. */
  choices?: Record<string, readonly Choice[]>;
  /** The top-level arguments that the person may change. By default, all of them. */
  editable?: boolean | string[];
  confirmLabel?: string;
  cancelLabel?: string;
  /** Milliseconds, 5 minutes by default. Then the signal aborts, and the call is `unknown` until a result comes. */
  timeout?: number;
  /** Runs when the call is proposed, and again when it is approved. Throwing denies. */
  permission?(input: Input, call: CallInfo): Awaitable<'allow' | 'ask' | 'deny'>;
  /** Who else must approve. It judges the arguments that would run, and implies a card. Throwing denies. */
  approval?: ApprovalRule<Input>;
  /** Whether to ask first. By default a tool asks if it has a card or its risk is high. */
  suggestConfirmation?: boolean | { ask(input: Input, call: CallInfo): Awaitable<boolean> }['ask'];
  /** Its card offers "Don't ask again in this conversation", unless the risk is high. It needs a server. */
  remember?: boolean;
  /** Makes the card. `success: false`, or throwing, blocks the call. */
  suggestConfirmationUI?(input: Input, call: CallInfo): Awaitable<{ success: boolean; ui?: CardInput }>;
  handler(input: Input, call: RunningCall): Awaitable<Output>;
  render?: RenderHooks<Input, Output>;
  /** In a plan: the context as this call left it, so that the plan's own changes do not make it stale. */
  nextContext?(context: Json, output: Output): unknown;
  /** Replaces what the model hears of a result. `is_error`, where it is given, says whether the call failed. */
  toResult?(output: Output, toolUseId: string): ToolResultBlock;
}

type InputSchema = z.core.$ZodType | JsonSchema;

/** What {@link defineTool} takes. */
export interface ToolDefinition<Schema extends InputSchema, Output> extends ToolBehaviour<
  Schema extends z.core.$ZodType ? z.output<Schema> : JsonObject,
  Output
> {
  /** An object schema from `zod` or `zod/mini`, or the JSON Schema of an object. */
  input: Schema;
}

/** A tool, ready for `createAssistant` or a chat's `pageTools`. */
export interface Tool extends ToolBehaviour<unknown, unknown> {
  input: InputSchema;
  /** `input` as a JSON Schema. */
  parameters: JsonObject;
  /** What the model calls it, where providers would refuse its name. @internal */
  alias?: string;
  /** @internal */
  source?: ToolSource;
  /** Of its definition at the source. A card counts only for the definition that it was made from. @internal */
  hash?: string;
  /** Its work stays open while it asks, so its handler is told of a no too. @internal */
  staysOpen?: boolean;
  /** The form that its first card has, in place of its arguments. @internal */
  asksFirst?: Ask<JsonObject> & { yesOnly: true };
  /** What else a rule says of its card. @internal */
  cardFields?: Pick<ToolPresentation, 'hint' | 'required' | 'selected'>;
  /** For `call.ask`. It comes with the tool, so that the widget's own files need not carry it. @internal */
  toJsonSchema?: (schema: z.core.$ZodType) => JsonObject;
}

function toJsonSchema(schema: z.core.$ZodType): JsonObject {
  const converted = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as JsonObject;
  delete converted.$schema;
  return converted;
}

/** Defines a tool. Its `input` schema types the checks, the handler and the hooks. */
export function defineTool<Schema extends InputSchema, Output>(definition: ToolDefinition<Schema, Output>): Tool {
  const { name, input, editable, formats = {}, choices = {}, timeout = Infinity } = definition;
  const misuse = (advice: string): TypeError => new TypeError(`Tool ${JSON.stringify(name)}: ${advice}`);
  if (typeof name !== 'string' || !/^[\w-]{1,64}$/.test(name)) {
    throw misuse('name must be 1 to 64 letters, digits, "_" or "-".');
  }
  if (typeof definition.handler !== 'function') throw misuse('handler must be a function.');
  const fault = faultInRule(definition.approval);
  if (fault) throw misuse(fault);
  if (typeof (definition.remember ?? false) !== 'boolean') throw misuse('remember must be true or false.');
  if (typeof timeout !== 'number' || !(timeout >= 1)) throw misuse('timeout must be at least 1 millisecond.');

  const parameters = input?._zod ? toJsonSchema(input as z.core.$ZodType) : (input as JsonObject);
  if (parameters?.type !== 'object') {
    throw misuse('input must be a zod 4 object schema, such as z.object({}), or a JSON Schema of type "object".');
  }

  if (!Object.values(choices).every(Array.isArray)) {
    throw misuse("choices must hold a list of {value, label} for each argument. Put a search in the page's catalog.");
  }

  const named = {
    editable: Array.isArray(editable) ? editable : [],
    formats: Object.keys(formats),
    choices: Object.keys(choices).map((key) => key.split('.')[0]!),
  };
  for (const [option, keys] of Object.entries(named)) {
    const stray = keys.find((key) => !Object.hasOwn(Object(parameters.properties) as object, key));
    if (stray) throw misuse(`${option} names "${stray}", which is not in its input.`);
  }
  return { ...definition, parameters, toJsonSchema };
}
