import type { Json, JsonObject } from '../../../model/json/json.js';
import { UserFacingError } from '../../../model/user-facing-error.js';
import { localized } from '../../strings.js';
import { jsonOrText, listOf, objectOf, objectsOf, textOf } from '../../wire.js';
import type { Dialect } from './dialect.js';
import { withInterrupts } from './with-interrupts.js';

/** The call that it adds to each approval, for clients that know no interrupts. No model made it, and nothing runs it. */
const DIALOG = 'confirm_changes';

/** Its own format of an answer, for where the schema has no `editedArgs`: `accepted`, beside any edited arguments. */
const ACCEPTED = 'agent-framework:accepted';

/** The fields of that answer which are no arguments. */
const OWN_FIELDS = ['accepted', 'approved', 'steps'];

/** An application may have a tool of that name too, so the arguments decide. */
function isDialog({ name, arguments: args }: JsonObject): boolean {
  return name === DIALOG && 'function_call_id' in objectOf(jsonOrText(textOf(args) ?? ''));
}

function withoutDialogs(message: JsonObject): JsonObject[] {
  const { toolCalls: all, ...rest } = message;
  const toolCalls = objectsOf(all).filter((call) => !isDialog(objectOf(call.function)));
  if (toolCalls.length === objectsOf(all).length) return [message];
  if (toolCalls.length > 0) return [{ ...rest, toolCalls }];
  return rest.content ? [rest] : [];
}

/** Whether an interrupt asks about a call in its way. Without its metadata, a schema that needs only `accepted` tells. */
function isApproval({ metadata, toolCallId, reason, responseSchema }: JsonObject): boolean {
  const { properties, required } = objectOf(responseSchema);
  const { approved, accepted } = objectOf(properties);
  if (!toolCallId) return false;
  if (objectOf(metadata).agent_framework) return !responseSchema || !!(approved ?? accepted);
  const needsOnlyAccepted = listOf(required).every((name) => name === 'accepted');
  return reason === 'tool_call' && objectOf(accepted).type === 'boolean' && needsOnlyAccepted;
}

/** Told yes for one call of a batch and no for another, it runs neither, asks again, and then takes no message. */
function asAllOrNone(interrupts: JsonObject[]): JsonObject[] {
  const isBatch = interrupts.filter(isApproval).length > 1;
  return interrupts.map((each) => (isBatch && isApproval(each) ? { ...each, allOrNone: true } : each));
}

/** Microsoft Agent Framework, through its AG-UI endpoint. */
export const agentFramework: Dialect = {
  translator() {
    /** The start of a call that may be the dialog. Its arguments come whole, in the next event. */
    let start: JsonObject | undefined;
    const dialogs = new Set<Json | undefined>();
    return {
      *translate(event) {
        const { type, toolCallId, toolCallName, delta = null, messages } = event;
        if (start && isDialog({ name: DIALOG, arguments: delta })) dialogs.add(start.toolCallId);
        else if (start) yield start;
        start = type === 'TOOL_CALL_START' && toolCallName === DIALOG ? event : undefined;
        if (start || dialogs.has(toolCallId)) return;
        if (Array.isArray(messages)) yield { ...event, messages: objectsOf(messages).flatMap(withoutDialogs) };
        else yield withInterrupts(event, asAllOrNone);
      },
      end: () => (start ? [start] : []),
    };
  },

  questionsOf(interrupt, { pending: { id, callId }, tool }) {
    if (!isApproval(interrupt)) return undefined;
    const { editedArgs, ...listed } = objectOf(objectOf(interrupt.responseSchema).properties);
    const names = Object.keys(objectOf(tool.config));
    const listsArguments =
      names.length > 0 && names.every((name) => !OWN_FIELDS.includes(name) && Object.hasOwn(listed, name));
    // The schema of an edit describes itself to a programmer.
    const { description: _description, ...schema } = objectOf(editedArgs);
    return [
      {
        // It takes no reason. A `reason` in the schema is one of the tool's arguments, and would count as an edit.
        pending: { id, callId, answer: editedArgs ? 'approval' : ACCEPTED },
        tool: {
          ...tool,
          // A schema without `approved` has been read as a form.
          payload: undefined,
          schema: editedArgs && schema,
          editable: editedArgs || listsArguments ? undefined : false,
          required: interrupt.allOrNone,
        },
      },
    ];
  },
  isStockMessage: (message, name) => message === `Approve running ${name}?` || undefined,

  answerFormats: {
    [ACCEPTED](_, { decision, isWithdrawn }) {
      if (isWithdrawn) return undefined;
      return decision?.approved ? { ...(decision.edited && decision.config), accepted: true } : { accepted: false };
    },
  },

  // It checks every edit before it runs any call, and keeps the interrupts open.
  readError: ({ code, detail }) =>
    code === 'APPROVAL_RESUME_INVALID_RESPONSE'
      ? new UserFacingError(localized('backendError', { detail }), { refused: true })
      : undefined,
};
