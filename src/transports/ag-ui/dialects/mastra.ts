import { isObject, type JsonObject } from '../../../model/json/json.js';
import { freeFormCall } from '../../free-form.js';
import { objectOf, textOf } from '../../wire.js';
import { withDetails } from '../questions.js';
import type { Dialect } from './dialect.js';

const detailsOf = ({ metadata }: JsonObject): JsonObject => objectOf(objectOf(metadata).mastra);

/** Mastra, through its AG-UI adapter. */
export const mastra: Dialect = {
  // It announces a call only once that is resumed.
  describedCall(interrupt) {
    const { toolName, args = {} } = detailsOf(interrupt);
    return typeof toolName === 'string'
      ? { name: toolName, config: isObject(args) ? args : { input: args } }
      : undefined;
  },

  questionsOf(interrupt, { pending, tool }) {
    if (!textOf(detailsOf(interrupt).toolName)) return undefined;
    // It ignores `editedArgs`, and runs the original arguments.
    const shown = { ...tool, hint: interrupt.message, editable: !!tool.payload };
    if (interrupt.reason === 'mastra:tool_approval') {
      const { id, callId, takesReason } = pending;
      return [{ pending: { id, callId, takesReason, answer: 'approval' }, tool: shown }];
    }
    // `cancelled` leaves the tool suspended in its thread, where a later message could resume it.
    const { hint, config = {} } = freeFormCall(pending.id, detailsOf(interrupt).suspendPayload);
    return [{ pending: { ...pending, noCancel: true }, tool: withDetails({ ...shown, hint }, config) }];
  },

  finishDetailsOf(event) {
    const details = detailsOf(event);
    return details.finishReason && details.finishReason !== 'suspended' ? details : undefined;
  },
};
