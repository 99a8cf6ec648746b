import type { Decision, Report } from '../../model/request/decision.js';
import { randomId } from '../../model/id.js';
import { own, type Json, type JsonObject } from '../../model/json/json.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Transport, TransportEvent, Turn } from '../../model/transport.js';
import { request, requiredOption, routeUnder } from '../http.js';
import { transportId, type TransportOptions } from '../options.js';
import { judgeResult } from '../results.js';
import { saveState } from '../saved-state.js';
import { withSecretsHidden } from '../secret-hiding.js';
import { asText, listOf, objectOf, textOf } from '../wire.js';
import { localized } from '../strings.js';
import { MarkerScanner } from './marker.js';
import { errorIn, readReply } from './reply.js';

/** What the person asked. The server keeps nothing, so a confirmation posts it again. */
interface AskedQuestion {
  question: string;
  context?: Json;
}

/** What a JSON reply says of the decided calls, and of tools that ran without asking. */
function* reportTools(reply: JsonObject, decisions: Decision[]): Generator<TransportEvent> {
  const used = new Set(listOf(reply.tools_used).map(asText));
  const { tool_results: results, execution_time: seconds } = objectOf(reply.metadata);
  const reportOf = (name: string, approved?: boolean): Report => {
    const judged = judgeResult(own(objectOf(results), name), { approved: approved || undefined, mark: 'output' });
    // The reply states that the tool was used, however its result reads.
    const report: Report = approved === false ? { status: 'succeeded', text: judged.text } : judged;
    // The time is that of the whole reply, so it goes on the last tool alone.
    return used.size === 0 && typeof seconds === 'number' && seconds >= 0
      ? { ...report, totalSeconds: seconds }
      : report;
  };
  for (const { key, name, approved } of decisions) {
    if (used.delete(name)) yield { type: 'outcome', key, ...reportOf(name, approved) };
    else if (approved && !reply.error) yield { type: 'outcome', key, status: 'skipped' };
  }
  for (const name of used) {
    used.delete(name);
    const id = randomId();
    yield { type: 'call', id, name, config: {} };
    yield { type: 'outcome', callId: id, ...reportOf(name) };
  }
}

/** Speaks to an Emissary backend: `POST {endpoint}/vac/assistant/{assistantId}`. */
export function emissaryTransport(options: TransportOptions): Transport {
  async function* ask(asked: AskedQuestion, turn: Turn, decisions: Decision[] = []): AsyncGenerator<TransportEvent> {
    const assistantId = requiredOption(options.assistantId, 'assistant-id');
    const approved = decisions.filter((decision) => decision.approved);
    const chosen = approved.length > 0 && {
      tools_to_use: approved.map(({ name }) => name),
      tool_configs: Object.fromEntries(approved.map(({ name, config }) => [name, config])),
    };
    const response = await request(options, turn, {
      url: routeUnder(options.endpoint, 'vac', 'assistant', assistantId),
      body: { ...asked, ...chosen, assistant_id: assistantId, user_email: options.userEmail?.trim() || undefined },
      accept: 'application/json, */*',
    });

    const scanner = new MarkerScanner();
    const id = randomId();
    let unreported = approved;
    for await (const reply of readReply(response, turn)) {
      if (typeof reply !== 'string') {
        if (Array.isArray(reply.tools_used)) {
          yield* reportTools(reply, decisions);
          unreported = [];
        }
        const error = errorIn(reply);
        if (error) throw error;
      }
      const delta = scanner.feed(textOf(reply) ?? asText(objectOf(reply).answer ?? ''));
      if (delta) yield { type: 'text', id, delta };
    }
    for (const { key } of unreported) yield { type: 'outcome', key, status: 'confirmed' };

    const { prose, request: proposed } = scanner.finish();
    if (prose) yield { type: 'text', id, delta: prose };
    yield { type: 'text-end', id };
    if (!proposed) return;
    saveState(turn, { ...asked, requestId: id });
    yield { type: 'request', request: { ...proposed, id }, capabilities: { edits: true } };
  }

  return {
    id: transportId('emissary', options),
    capabilities: { edits: true },
    acceptsFiles: false,
    send: (question, turn) => ask({ question, context: turn.context }, turn),
    async *decide({ requestId, decisions }, turn) {
      if (!decisions.some(({ approved }) => approved)) return;
      const { question, context, requestId: open } = objectOf(turn.state);
      if (open !== requestId || typeof question !== 'string')
        throw new UserFacingError(localized('requestClosed'), { refused: true });
      yield* withSecretsHidden(decisions, () => ask({ question, context }, turn, decisions));
    },
  };
}
