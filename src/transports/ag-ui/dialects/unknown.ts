import { detailOf } from '../../http.js';
import { asText, listOf, objectOf, objectsOf, textOf } from '../../wire.js';
import { localized } from '../strings.js';
import type { Dialect, RunContext, Translator } from './dialect.js';

const ASKED = '(approval|confirmation|input|feedback)';

/** The names that frameworks give to an event that announces a pause. */
const PAUSE_NAME = new RegExp(
  `interrupt|suspend|pause|hitl|human.?in|${ASKED}.?(request|required|needed)|(request|require|need|await)\\w*.?${ASKED}`,
  'i',
);

const ENDINGS = ['success', 'cancelled'];

function translator({ calls, pageTools, abandon }: RunContext): Translator {
  /** What last spoke of a pause, unless the run has gone on since. */
  let sign: { name: string; detail: string } | undefined;
  let hasInterrupts = false;
  const note = (name: unknown, said: unknown): void =>
    void (sign = { name: asText(name), detail: detailOf(asText(said ?? '')) });
  return {
    *translate(event) {
      const { type, name, value, outcome } = event;
      if (type === 'CUSTOM' && PAUSE_NAME.test(textOf(name) ?? '')) note(name, value);
      if (type === 'TOOL_CALL_RESULT' || (event.delta && asText(type).startsWith('TEXT_'))) sign = undefined;
      if (type === 'RUN_FINISHED' && outcome) {
        const ending = asText(objectOf(outcome).type ?? outcome);
        const ids = objectsOf(objectOf(outcome).interrupts).map(({ id }) => id);
        hasInterrupts ||= ids.length > 0 && ids.every((id) => typeof id === 'string');
        if (!ENDINGS.includes(ending)) note(ending, event.interrupt ?? outcome);
        for (const id of listOf(objectOf(outcome).pendingToolCallIds)) {
          const called = calls.get(asText(id))?.function;
          if (called && !pageTools.has(called.name)) note(called.name, called.arguments);
        }
      }
      yield event;
    },
    *end() {
      if (!sign || hasInterrupts) return;
      abandon();
      yield { type: 'CUSTOM', name: 'notice', value: { ...localized('pauseUnknown', sign) } };
    },
  };
}

/** A pause that no dialect has turned into an interrupt. It cannot be answered, so the person is told of it. */
export const unknownPauses: Dialect = { translator };
