import { randomId } from '../../../model/id.js';
import { isObject, type Json, type JsonObject } from '../../../model/json/json.js';
import { UNNAMED } from '../../free-form.js';
import { jsonOrText, listOf, objectOf, textOf, type Fields } from '../../wire.js';
import { unplacedDetails } from '../details.js';
import { UNANSWERED, type Dialect } from './dialect.js';

/** The reason of its interrupts, and the name of their answer's format. */
const FEEDBACK = 'crewai:human_feedback';

const YES = /^(yes|ok|approved?|accept(ed)?|confirm(ed)?|proceed|continue)$/i;
const NO = /^(no|reject(ed)?|declined?|deny|denied|cancel(l?ed)?|abort(ed)?)$/i;

const isFeedback = ({ reason, metadata }: JsonObject): boolean =>
  reason === FEEDBACK || isObject(objectOf(metadata).crewai);

/** The outcomes that Confirm may stand for. Saying no is left to Decline. */
function choicesOf(outcomes: Json | undefined): string[] {
  const all = listOf(outcomes).flatMap((outcome) => textOf(outcome) ?? []);
  const choices = all.filter((outcome) => !NO.test(outcome));
  return choices.length > 0 ? choices : all;
}

/** A form for the person's own answer: one of the choices, or any text where there are none. */
function feedbackForm(choices: string[]): Fields {
  const isChoice = choices.length > 0;
  const feedback = { type: 'string', ...(isChoice && { enum: choices }) };
  return { payload: {}, schema: { type: 'object', properties: { feedback }, required: isChoice ? ['feedback'] : [] } };
}

/** CrewAI's flows, through `ag-ui-crewai`. A flow pauses on a method's output, and not on a tool call. */
export const crewAi: Dialect = {
  // By default only a `CUSTOM` event has the interrupt.
  translator() {
    const interrupts: JsonObject[] = [];
    return {
      *translate(event) {
        const { type, name, value, outcome } = event;
        const isAnnounced = type === 'CUSTOM' && name === 'on_interrupt';
        const said = objectOf(isAnnounced && typeof value === 'string' ? jsonOrText(value) : value);
        if (isAnnounced && isFeedback(said)) interrupts.push(said);
        else if (type === 'RUN_FINISHED' && interrupts.length > 0 && objectOf(outcome).type !== 'interrupt') {
          yield { ...event, outcome: { type: 'interrupt', interrupts } };
        } else yield event;
      },
    };
  },

  questionsOf(interrupt, { pending: { id } }) {
    if (!isFeedback(interrupt)) return undefined;
    const { message, responseSchema, metadata } = interrupt;
    const { output = null, emit } = objectOf(objectOf(metadata).crewai);
    const config = isObject(output) ? output : output === null ? unplacedDetails(interrupt) : { output };
    const choices = choicesOf(objectOf(responseSchema).enum ?? emit);
    const yes = choices.length === 1 && YES.test(choices[0]!) ? choices[0] : undefined;
    const usualAnswer = yes ?? (choices.length > 0 ? null : '');
    // All the interrupts of a thread have one id, so a second answer would go to the next.
    const callId = randomId();
    const form = yes ? { editable: false } : feedbackForm(choices);
    return [
      {
        pending: { id, callId, hasNoCall: true, once: true, answer: FEEDBACK, data: usualAnswer },
        tool: { name: UNNAMED, id: callId, hint: message, config, ...form },
      },
    ];
  },

  answerFormats: {
    // `data` is what Confirm sends unless the person or the host says otherwise. It is `null` where one of them must.
    [FEEDBACK]({ data }, { decision }) {
      const { approved, payload, answer } = decision ?? {};
      if (approved) return payload?.feedback || (answer ?? data ?? UNANSWERED);
      // It takes `cancelled` and blank text for the flow's first outcome, and has a language model interpret the rest.
      return textOf(answer)?.trim() ? answer : UNANSWERED;
    },
  },
};
