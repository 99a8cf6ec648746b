import { isObject, type JsonObject } from '../../../model/json/json.js';
import { freeFormCall } from '../../free-form.js';
import { objectOf, textOf } from '../../wire.js';
import { withDetails } from '../details.js';
import type { Dialect } from './dialect.js';

const detailsOf = ({ metadata }: JsonObject): JsonObject => objectOf(objectOf(metadata).mastra);

/** The call that would run. The stream may announce it only once it is resumed, or show only the agent that made it. */
function describedCall(interrupt: JsonObject): { name: string; config: JsonObject } | undefined {
  const { toolName: name, args = {} } = detailsOf(interrupt);
  return typeof name === 'string' ? { name, config: isObject(args) ? args : { input: args } } : undefined;
}

/** Mastra, through its AG-UI adapter. */
export const mastra: Dialect = {
  describedCall,

  questionsOf(interrupt, { pending, tool }) {
    const call = describedCall(interrupt);
    if (!call) return undefined;
    // It ignores `editedArgs`, and runs the original arguments.
    const shown = { ...tool, ...call, hint: interrupt.message, editable: !!tool.payload };
    if (interrupt.reason === 'mastra:tool_approval') {
      // Its schema offers a reason, which the adapter drops.
      const { id, callId } = pending;
      return [{ pending: { id, callId, answer: 'approval' }, tool: shown }];
    }
    // `cancelled` leaves the tool suspended in its thread, where a later message could resume it.
    const { hint: question, config = {} } = freeFormCall(pending.id, detailsOf(interrupt).suspendPayload);
    const hint = [...new Set([textOf(interrupt.message), question])].filter(Boolean).join('\n') || undefined;
    return [{ pending: { ...pending, noCancel: true }, tool: withDetails({ ...shown, hint }, config) }];
  },

  finishDetailsOf(event) {
    const details = detailsOf(event);
    return details.finishReason && details.finishReason !== 'suspended' ? details : undefined;
  },
};
