// Reads a run's interrupts as a request for the person.
import type { Json, JsonObject } from '../../model/json/json.js';
import type { ConfirmationRequest, ToolCall } from '../../model/request/request.js';
import type { Capabilities } from '../../model/transport.js';
import type { CallCheck } from '../call-check.js';
import { checkedLater, textOf } from '../wire.js';
import { unplacedDetails, withDetails } from './details.js';
import type { AskedCall } from './dialects/dialect.js';
import { fromDialects } from './dialects/index.js';
import type { AgUiCall } from './messages.js';
import { waitsForPage, type Pause } from './pause.js';
import { standardQuestion } from './questions.js';

function questionsOf(interrupts: JsonObject[], calls: Map<string, AgUiCall>, acceptsEdits: boolean): AskedCall[] {
  return interrupts.flatMap((interrupt) => {
    const standard = standardQuestion(interrupt, calls, acceptsEdits);
    const known = fromDialects((dialect) => dialect.questionsOf?.(interrupt, standard, calls));
    if (known) return known;
    const { pending } = standard;
    const isRead = fromDialects((dialect) => dialect.describedCall?.(interrupt) ?? dialect.presentationOf?.(interrupt));
    const tool = isRead ? standard.tool : withDetails(standard.tool, unplacedDetails(interrupt));
    // A pause is answered whole, so the others cannot run without a call that has no way of being declined.
    const isNeeded = pending.answer === 'free' || (pending.noCancel && ['form', 'value'].includes(pending.answer));
    return { pending, tool: isNeeded && interrupts.length > 1 ? { ...tool, required: true } : tool };
  });
}

/** Reads a run's interrupts as one request. Its calls are checked later, so that bad ones can still be declined. */
export function readPause(
  runId: string,
  interrupts: JsonObject[],
  calls: Map<string, AgUiCall>,
  check: CallCheck,
  acceptsEdits = false,
): { pause: Pause; request: ConfirmationRequest; capabilities: Capabilities } {
  const taken = new Set<string>();
  const read = questionsOf(interrupts, calls, acceptsEdits).map(({ pending, tool }) => {
    if (!check.allows(pending.callId)) pending.blocked = true;
    const isShown = !waitsForPage(pending) && !(pending.blocked && taken.has(pending.callId));
    // Two guards may stop the same call. Each gets its own answer.
    if (taken.has(pending.callId)) tool.id = pending.callId = pending.id;
    taken.add(pending.callId);
    return { pending, tools: isShown ? check.review([checkedLater<ToolCall>(tool)]) : [] };
  });
  const gates = read.map(({ pending }) => pending);
  const tools = read.flatMap(({ tools }) => tools);
  const { message, ui, notes } = fromDialects((dialect) => dialect.cardOf?.(interrupts)) ?? {};
  const safeResend = fromDialects((dialect) => dialect.isSafeToResend?.(interrupts)) ?? false;
  // The soonest counts. One that cannot be read sorts first, so that the card says so.
  const timeOf = (time: Json): number => Date.parse(textOf(time) ?? '') || 0;
  const [expiresAt] = interrupts.flatMap(({ expiresAt }) => expiresAt ?? []).sort((a, b) => timeOf(a) - timeOf(b));
  return {
    pause: { id: runId, gates, safeResend },
    request: checkedLater({ id: runId, message, ui, expiresAt, tools, ...(notes && { notes }) }),
    capabilities: {
      edits: tools.some(({ editable }) => editable !== false),
      reasons: gates.some(({ takesReason }) => takesReason),
      safeResend,
      // Only a server with a ledger can keep a grant.
      ...(safeResend && tools.some(({ remember }) => remember) && { remember: true }),
      ...(gates.some(({ once }) => once) && { neverResend: true }),
    },
  };
}
