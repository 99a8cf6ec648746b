import type { ChatSession } from '../../conversation/chat-session.js';
import { whileCardWaits } from './waiting-card.js';

/** Tells a session when its page is hidden, left or brought back, or stays in view. The returned function ends that. */
export function followPageLifecycle(session: ChatSession): () => void {
  const { turns, sync } = session;
  const onHide = (): void => {
    turns.expectLeaving();
    sync?.leave();
  };
  const onShow = (event: Event): void => {
    if ((event as PageTransitionEvent).persisted) void session.resume();
  };
  const onVisibilityChange = (): void => {
    // A phone may end a hidden page without another event. While it was hidden, someone else may have signed in.
    if (document.hidden) sync?.flush();
    else void turns.verify();
  };
  const listeners: [EventTarget, string, EventListener][] = [
    [window, 'beforeunload', () => turns.expectLeaving()],
    [window, 'pagehide', onHide],
    [window, 'pageshow', onShow],
    [document, 'visibilitychange', onVisibilityChange],
  ];
  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  const stopLooking = whileCardWaits(
    () => session,
    () => void turns.verify(),
  );
  return () => {
    stopLooking();
    for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
  };
}
