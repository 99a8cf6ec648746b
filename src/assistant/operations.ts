import * as z from 'zod/mini';
import type { Answer } from '../model/answer/answer.js';
import { check, matching } from '../model/check.js';
import type { Json } from '../model/json/json.js';
import { copyJson, toJson } from '../model/json/to-json.js';
import type { Plan } from '../model/plan.js';
import type { Decision, Report, Verdict } from '../model/request/decision.js';
import type { ConfirmationRequest } from '../model/request/request.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { explain } from './answers/explain.js';
import type { AssistantEvent } from './calls/events.js';
import type { Ledger } from './calls/ledger.js';
import { recordsOf } from './calls/propose.js';
import { attempt } from './calls/results.js';
import { turnContextOf, type TurnContext } from './calls/turn-context.js';
import { shownEndingOf } from './calls/went-on.js';
import type { Setup } from './loop-engine.js';
import { AssistantLoop } from './loop/assistant-loop.js';
import { askFor, decideKnown, type StoredBatch } from './loop/batches.js';
import { localized } from './loop/strings.js';

/** One person's conversation, and where it is kept. */
export interface Session {
  conversationId: string;
  /** On a server, the signed-in user. */
  user?: string;
  /** The user's roles, which tools read as `call.roles`. */
  roles?: readonly string[];
  /** On a server, the handler's ledger. By default the assistant's own memory. */
  ledger?: Ledger;
  signal?: AbortSignal;
}

/** News of a step, in the shape of a card's `outcomes`. */
export type StepOutcome = Report & { requestId: string; key: string };

/** Where one version of a plan stands. */
export interface PlanState {
  id: string;
  version: number;
  /** Its steps, without those that an earlier version completed. */
  steps: (Report & { id: string; output?: Json })[];
  /** What the person has yet to decide. */
  request?: ConfirmationRequest;
}

/** What a host's own code can ask of an assistant, without a chat. */
export interface Operations {
  /** Answers a question about a selection, with every citation checked. */
  explain(asked: { question: string; context: unknown; user?: string; signal?: AbortSignal }): Promise<Answer>;
  /** Records a plan's next version, and declines whatever was waiting. Nothing runs. */
  proposePlan(plan: Plan, session: Session & { context?: unknown }): Promise<PlanState>;
  /** Runs the confirmed steps. It takes the detail of a card's `confirm` or `cancel`, and is safe to call again. */
  executePlan(
    decision: Pick<Verdict, 'requestId' | 'cause'> & {
      decisions: readonly (Partial<Decision> & Pick<Decision, 'id' | 'approved'>)[];
    },
    session: Session & { onOutcome?(outcome: StepOutcome): void },
  ): Promise<PlanState>;
  /** Declines what waits, stops what is queued, and aborts what runs in this process. Resolves once all have ended. */
  cancelSession(session: Session): Promise<void>;
}

const notEmpty = matching<string>((text) => typeof text === 'string' && text !== '', 'text that is not empty');
const sessionSchema = z.object({ conversationId: notEmpty });
const decisionSchema = z.object({
  requestId: notEmpty,
  decisions: z.array(z.object({ id: notEmpty, approved: z.boolean() })),
});

async function stateOf(run: TurnContext, batch: StoredBatch): Promise<PlanState> {
  const records = await recordsOf(run, batch);
  const steps = records.map((record, index) => ({
    id: batch.calls[index]!.step!,
    status: record.status,
    ...shownEndingOf(record),
    ...(record.output !== undefined && { output: record.output }),
  }));
  const request = askFor(run, batch, records);
  return copyJson({ id: batch.plan!.id, version: batch.plan!.version, steps, ...(request && { request }) });
}

/** `inChats` names the conversations in `memory` whose record a chat in the page keeps. */
export function operationsOf(setup: Setup, memory: Ledger, inChats: ReadonlySet<string>): Operations {
  function checkSession(session: Session): void {
    const { conversationId } = check(sessionSchema, session, 'session');
    // A write from outside the chat would be lost with the next reload, and a cancelled plan would run.
    if (!session.ledger && !session.user && inChats.has(conversationId)) {
      throw new TypeError('A chat keeps this conversation. Cancel it with its stop() and resetToolConfirmation().');
    }
  }

  function within<T>(
    { conversationId, user = '', roles, ledger = memory, signal: outer }: Session,
    act: (conversation: AssistantLoop, run: TurnContext) => Promise<T>,
    emit: (event: AssistantEvent) => void = () => {},
  ): Promise<T> {
    const scope = { user, conversationId };
    return setup.activeTurns.during(scope, outer, async (signal) => {
      const run = turnContextOf(setup, { ledger, scope, roles, signal, emit });
      return act(await AssistantLoop.open(run, setup), run);
    });
  }

  return {
    explain: ({ question, context, user = '', signal = new AbortController().signal }) =>
      explain(setup, question, context, { user, signal }),

    async proposePlan(plan, session) {
      checkSession(session);
      const context = session.context === undefined ? undefined : toJson(session.context, 'context');
      const frozen = toJson(plan, 'plan');
      return within(session, async (conversation, run) => stateOf(run, await conversation.offer(frozen, context)));
    },

    async executePlan(decision, session) {
      checkSession(session);
      const { requestId } = check(decisionSchema, decision, 'decision');
      const keys = new Map(decision.decisions.map(({ id, key = id }) => [id, key]));
      const emit = (event: AssistantEvent): void => {
        const key = event.type === 'outcome' && keys.get(event.callId);
        if (!key) return;
        const { status, progress, text, ui } = event;
        attempt(setup, () => session.onOutcome?.({ requestId, key, status, progress, text, ui }));
      };
      const act = async (conversation: AssistantLoop, run: TurnContext): Promise<PlanState> => {
        const batch = await conversation.batchOf(requestId);
        if (!batch?.plan) throw new UserFacingError(localized('runUnknownRequest'), { refused: true });
        await decideKnown(run, batch, decision);
        return stateOf(run, batch);
      };
      return within(session, act, emit);
    },

    async cancelSession(session) {
      checkSession(session);
      const { user = '', conversationId } = session;
      setup.activeTurns.abort({ user, conversationId }, new UserFacingError(localized('runCancelled')));
      await within(session, (conversation) => conversation.cancel());
    },
  };
}
