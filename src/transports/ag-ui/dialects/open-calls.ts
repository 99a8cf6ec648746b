import type { JsonObject } from '../../../model/json/json.js';
import { asText, objectOf } from '../../wire.js';
import { localized } from '../strings.js';
import type { Dialect, RunContext, Translator } from './dialect.js';

/** Whether a run's last event says that all went well, and that nothing waits. */
const isPlainFinish = ({ outcome }: JsonObject): boolean =>
  (objectOf(outcome).type ?? outcome ?? 'success') === 'success';

function translator({ calls, results, pageTools, isDoubtful }: RunContext): Translator {
  /** The calls that the run has gone on from, or has reported in another way. */
  const passed = new Set(calls.keys());
  let finish: JsonObject | undefined;
  let hasNotice = false;
  return {
    *translate(event) {
      const { type, name, value, delta } = event;
      if (type === 'RUN_FINISHED') finish = event;
      if (delta && asText(type).startsWith('TEXT_')) for (const id of calls.keys()) passed.add(id);
      if (type === 'CUSTOM' && name === 'tool-progress') passed.add(asText(objectOf(value).toolCallId ?? ''));
      hasNotice ||= type === 'CUSTOM' && name === 'notice';
      yield event;
    },
    *end() {
      const open = [...calls.values()].filter(({ id }) => !passed.has(id) && !results.has(id));
      if (!finish || !isPlainFinish(finish) || hasNotice || open.length === 0) return;
      // A page tool's result starts another run, and a call that was cut short has its own notice.
      if (open.some((call) => pageTools.has(call.function.name) || isDoubtful(call.id))) return;
      const name = [...new Set(open.map((call) => call.function.name))].join(', ');
      yield { type: 'CUSTOM', name: 'notice', value: { ...localized('callLeftOpen', { name }) } };
    },
  };
}

/**
 * A run that ends at a call with no result, and no sign of a pause. The server may wait for an answer, or may have run
 * the call and kept the result to itself. A card would claim that it has not run, so the person is only told of it.
 */
export const openCalls: Dialect = { translator };
