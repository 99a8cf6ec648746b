import { isDelta, type ChatAction } from '../../conversation/state/chat-state.js';

/** Streaming text is drawn at most this often. Faster is not seen, and costs the host's main thread. */
export const DRAW_EVERY_MS = 40;

/** Gives a listener that asks for a draw after each action: at once, but less often for those that come in bursts. */
export function throttleDraws(requestDraw: () => void): (action: ChatAction) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (action) => {
    // The results of a large batch come in a burst, like text.
    const isResult = action.type === 'event' && action.event.type === 'outcome';
    if (!isDelta(action) && !(isResult && timer)) requestDraw();
    if (!isDelta(action) && !isResult) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      requestDraw();
    }, DRAW_EVERY_MS);
  };
}
