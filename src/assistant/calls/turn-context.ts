import type { Json } from '../../model/json/json.js';
import type { ProposedCall } from '../../model/messages.js';
import type { PageToolSpec } from '../../model/transport.js';
import { atLeastOne } from '../shared/options.js';
import { reportingAs, type ErrorContext, type Reporter } from '../shared/reporter.js';
import type { Usage } from '../shared/usage.js';
import type { CallInfo, Tool } from '../tools/tool.js';
import type { AssistantEvent } from './events.js';
import { SecretCache } from './secret-cache.js';
import type { Job } from './job.js';
import type { CallRecord, Ledger, Scope } from './ledger.js';
import { DEFAULT_LEASE, type Patch } from './records.js';

/** How tools are run. */
export interface LifecycleOptions {
  tools: readonly Tool[];
  /** How many of the calls that one reply or decision starts run at once. The rest are `queued`. 4 by default. */
  concurrency?: number;
  /** How long a request can be confirmed, in milliseconds. 15 minutes by default; `Infinity` never expires. */
  expiresIn?: number;
  /** Whether the person and the model are told what a handler throws. True by default. A `ToolError` is always told. */
  exposeErrors?: boolean;
  /** Hears what handlers, hooks, checks and the ledger throw, except a `ToolError`. By default it is logged. */
  onError?(error: unknown, context: ErrorContext): void;
}

export interface Lifecycle extends Required<Omit<LifecycleOptions, 'tools' | 'onError'>>, Reporter {
  tools: ReadonlyMap<string, Tool>;
  lease: number;
  secrets: SecretCache;
}

/** What the caller provides for one turn. */
export interface TurnEnvironment {
  ledger: Ledger;
  scope: Scope;
  /** The person's roles, as of this turn's request. */
  roles?: readonly string[];
  /** The person's name, for an approver to see. */
  userName?: string;
  /** Whether a second approver can be asked, as on a server. Without that, a call that needs one is denied. */
  hasApprovers?: boolean;
  signal: AbortSignal;
  emit(event: AssistantEvent): void;
  keepAlive?(): void;
  /** Hears the tokens of each request to the model. */
  onUsage?(usage?: Usage): void;
  /** Is given each call's work up to its time limit, and the write of a late result. The promise never rejects. */
  track?(work: Promise<unknown>): void;
  /** Tools that the page offers to run itself. */
  pageTools?: readonly PageToolSpec[];
  /** The tools as one call sees them, where each call brings its own, as those of someone else's agent do. */
  toolsFor?(callId: string): ReadonlyMap<string, Tool>;
}

/** What every part of the engine gets for one turn. */
export type TurnContext = Lifecycle & TurnEnvironment;

/** Calls that were proposed together, and are decided together. */
export interface Batch {
  id: string;
  calls: readonly ProposedCall[];
  context?: Json;
  /** No wait for one of its calls outlasts this time, in milliseconds since the epoch. */
  deadline?: number;
  /** Gets its calls once they are checked and claimed, in place of their being run and reported. */
  takeOver?(jobs: Job[]): void;
  /**
   * Makes it a plan, whose calls all ask and run one at a time. Just before each starts, this gives what to record of
   * it. A patch with a status ends the call instead.
   */
  guard?(record: CallRecord): Promise<Patch>;
}

/** The context for one turn. Its `onError` names the user and the conversation. */
export function turnContextOf(lifecycle: Lifecycle, environment: TurnEnvironment): TurnContext {
  return reportingAs({ ...lifecycle, ...environment }, environment.scope);
}

/** The context for one call's work. Its `onError` names the call too. */
export function forCall(run: TurnContext, callId: string): TurnContext {
  return { ...reportingAs(run, { callId }), tools: run.toolsFor?.(callId) ?? run.tools };
}

export function lifecycleOf(options: LifecycleOptions): Lifecycle {
  const { concurrency = 4, expiresIn = 15 * 60_000, exposeErrors = true, onError = console.error } = options;
  if (typeof exposeErrors !== 'boolean') throw new TypeError('exposeErrors must be true or false.');
  // A logger that throws or rejects must not change what is recorded of a call.
  const report = (error: unknown, context: ErrorContext): Promise<void> =>
    new Promise((resolve) => resolve(onError(error, context)));
  const tools = new Map<string, Tool>();
  for (const tool of options.tools) {
    if (!tool.parameters) throw new TypeError(`Tool "${tool.name}" must be made with defineTool().`);
    if (tools.has(tool.name)) throw new TypeError(`Two tools are named "${tool.name}".`);
    tools.set(tool.name, tool);
  }
  for (const source of new Set(options.tools.map((tool) => tool.source))) source?.keepCurrent(tools);
  return {
    tools,
    concurrency: atLeastOne('concurrency', concurrency),
    expiresIn: atLeastOne('expiresIn', expiresIn),
    lease: DEFAULT_LEASE,
    secrets: new SecretCache(),
    exposeErrors,
    onError: (error, context) => void report(error, { user: '', conversationId: '', ...context }).catch(console.error),
  };
}

export function specsOf({ tools }: Lifecycle): PageToolSpec[] {
  return [...tools.values()].map(({ name, alias = name, description, parameters }) => ({
    name: alias,
    description,
    parameters,
  }));
}

export function callInfo({ scope, roles = [] }: TurnContext, { context }: Batch, id: string): CallInfo {
  return { id, ...scope, roles: [...roles], ...(context !== undefined && { context }) };
}

/** The deadline of a request that is made now. */
export function expiry({ expiresIn }: Pick<TurnContext, 'expiresIn'>, batch?: Batch): number | undefined {
  const deadline = Math.ceil(Math.min(Date.now() + expiresIn, batch?.deadline ?? Infinity));
  // Past the last date that can be written, as with Infinity, there is none.
  return Number.isNaN(new Date(deadline).getTime()) ? undefined : deadline;
}
