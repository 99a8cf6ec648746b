import { randomId } from '../../model/id.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { transportId, type TransportOptions } from '../options.js';
import { withSecretsHidden } from '../secret-hiding.js';
import { textOf } from '../wire.js';
import { localized } from '../strings.js';
import { loadFrameworks } from './dialects/index.js';
import { contentOf } from './files.js';
import { leaveHistoryToLedger } from './held-history.js';
import { leaveCallsToLedger, readLedger } from './ledger.js';
import { waitsForPage, type PendingInterrupt } from './pause.js';
import { addPageResults, answerPause, writeAnswers, type RunInput } from './resume.js';
import { leaveUnanswered, Run } from './run.js';
import { Thread } from './thread.js';
import { withVisitorToken } from './visitor.js';

/** A model can answer a cancelled interrupt with another. */
const MAX_CANCELS = 3;

/** How servers answer for an interrupt that they do not know: with `RUN_ERROR`, or with one of these statuses. */
const UNKNOWN_INTERRUPT: unknown[] = ['backendError', 400, 404, 409, 410, 422, 500];

/** Speaks AG-UI, with interrupts and `resume`. */
export function agUiTransport(given: TransportOptions): Transport {
  const options = withVisitorToken(given);
  const run = (thread: Thread, turn: Turn, input: RunInput): AsyncGenerator<TransportEvent> =>
    new Run(options, thread, turn, input).events();

  /** Sends the answers to a pause, and notes that the server may have them unless it refuses. */
  async function* sendAnswers(thread: Thread, turn: Turn, input: RunInput): AsyncGenerator<TransportEvent> {
    const before = thread.pause;
    thread.pause &&= { ...thread.pause, sent: true };
    try {
      yield* run(thread, turn, input);
    } catch (error) {
      if (error instanceof UserFacingError && error.refused) thread.pause = before;
      thread.save();
      throw error;
    }
  }

  /**
   * Cancels the interrupts whose answer may never have arrived. The protocol allows no message while one is open,
   * and on Strands such a message ends the thread for good.
   */
  async function* cancelOpenInterrupts(thread: Thread, turn: Turn): AsyncGenerator<TransportEvent> {
    for (let count = 0; count < MAX_CANCELS; count++) {
      const paused = thread.pause;
      if (!paused || paused.answered || paused.safeResend) return;
      const open = paused.gates.filter(({ callId, blocked }) => blocked || !thread.hasRealResult(callId));
      if (open.length === 0) return;
      if (thread.needsFrameworks) await loadFrameworks({ refused: true });
      const input = writeAnswers(paused, open, () => ({ isWithdrawn: true }));
      // A tool message cannot withdraw a call without saying that it never ran.
      if (!input || input.toolAnswers?.size) return thread.abandon();
      thread.closeCalls();
      const closed = new Map(open.map(({ callId }) => [callId, textOf(thread.results.get(callId)?.content) ?? '']));
      try {
        for await (const event of sendAnswers(thread, turn, input)) {
          // A server that keeps nothing would say "cancelled" even of a call that has run.
          const callId = (event.type === 'outcome' && event.callId) || '';
          if (closed.has(callId)) thread.addResult(callId, closed.get(callId)!);
          else if (event.type !== 'request' && event.type !== 'page-call') yield event;
        }
      } catch (error) {
        // A server that had the answer after all knows no such interrupt, and would say so before every message.
        const { code, values } = textOfError(error);
        if (!UNKNOWN_INTERRUPT.includes(values?.status ?? code)) throw error;
        return;
      }
    }
  }

  return {
    id: transportId('ag-ui', options),

    acceptsFiles: async (turn) => (await import('./file-limits.js')).askFileLimits(options, turn),

    async *send(text, turn) {
      const thread = new Thread(turn);
      const { messageId: id = randomId() } = turn;
      // A message that is sent again takes the place of its first attempt, and of what came of that.
      const attempt = thread.messages.findIndex((message) => message.id === id);
      if (attempt >= 0) {
        thread.closeCalls();
        thread.replace(thread.messages.slice(0, attempt));
      }
      addPageResults(thread, turn);
      yield* cancelOpenInterrupts(thread, turn);
      thread.closeCalls();
      thread.moveOn();
      if (thread.isHeld) leaveHistoryToLedger(thread);
      else if (thread.owner) leaveCallsToLedger(thread);
      thread.context = turn.context;
      yield* run(thread, turn, { question: { id, role: 'user', content: contentOf(text, turn.files) } });
    },

    async *decide(verdict, turn) {
      const thread = new Thread(turn);
      const paused = [thread.pause, ...thread.earlier].find((pause) => pause?.id === verdict.requestId);
      if (thread.needsFrameworks) await loadFrameworks({ refused: true });
      const input = paused && answerPause(thread, turn, paused, verdict);
      if (input?.answered?.length) {
        yield* withSecretsHidden(verdict.decisions, (secrets) => {
          if (secrets) thread.hide(secrets);
          return sendAnswers(thread, turn, input);
        });
      } else if (verdict.decisions.some(({ approved }) => approved)) {
        throw new UserFacingError(localized('requestClosed'), { refused: true });
      } else if (paused && !input) yield* leaveUnanswered(thread, paused);
    },

    check: (query, turn) => readLedger(options, query, turn),

    grants: async (turn) => (await import('./grants.js')).askGrants(options, turn),
    revoke: async (name, turn) => (await import('./grants.js')).askGrants(options, turn, name),

    list: async (query, turn) => (await import('./history.js')).listThreads(options, query, turn),
    async *open(turn) {
      yield* (await import('./history.js')).openThread(options, turn);
    },
    delete: async (turn) => (await import('./history.js')).deleteThread(options, turn),

    resume(turn) {
      const thread = new Thread(turn);
      const isWaiting = (interrupt: PendingInterrupt): boolean =>
        waitsForPage(interrupt) && !thread.results.has(interrupt.callId);
      if (thread.pause?.gates.some(isWaiting)) return run(thread, turn, answerPause(thread, turn, thread.pause) ?? {});
      addPageResults(thread, turn);
      return run(thread, turn, {});
    },
  };
}
