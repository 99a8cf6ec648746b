import { toJson } from '../../model/json/to-json.js';
import type { Message } from '../../model/messages.js';
import type { TurnContext } from '../calls/turn-context.js';

/** Says a stored reply again, but for its calls, to a client that may have missed it. */
export function repeatWords(
  run: TurnContext,
  { id, text, extras, answer, notice }: Message & { role: 'assistant' },
): void {
  if (text) {
    run.emit({ type: 'text', id, delta: text });
    run.emit({ type: 'text-end', id });
  }
  extras?.forEach((extra) => run.emit(extra));
  if (answer) run.emit({ type: 'answer', answer: toJson(answer, 'answer') });
  if (notice) run.emit({ type: 'error', ...notice });
}
