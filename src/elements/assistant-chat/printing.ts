import type { ReactiveElement } from 'lit';

const EVENTS = ['beforeprint', 'afterprint'];

/** Calls back as printing starts and ends, and has the element drawn again before the pages are laid out. */
export function watchPrinting(host: ReactiveElement, onChange: (isPrinting: boolean) => void): void {
  const listener = ({ type }: Event): void => {
    onChange(type === 'beforeprint');
    host.requestUpdate();
  };
  host.addController({
    hostConnected: () => EVENTS.forEach((type) => addEventListener(type, listener)),
    hostDisconnected: () => EVENTS.forEach((type) => removeEventListener(type, listener)),
  });
}
