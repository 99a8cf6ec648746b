import { html, nothing } from 'lit';
import type { RenderContext } from '../shared/render-context.js';
import { roundButton } from './icons.js';
import type { Launcher } from './launcher.js';
import { strings } from './strings.js';

interface PanelView {
  view: RenderContext;
  heading?: string;
  /** The panel opens from a floating button. */
  hasLauncher: boolean;
  /** That button, once its code has loaded. */
  launcher?: Launcher;
  /** How many calls wait for the person. */
  waiting: number;
  faults: unknown;
  /** The button that opens the list of conversations, and that list while it is open. */
  history?: { button: unknown; list: unknown };
  /** The transcript is about to give way to another. */
  isOpening: boolean;
  messages: unknown;
  composer: unknown;
  onNewConversation: () => void;
}

/** The panel with its heading, in the page or behind a launcher. */
export function renderPanel(panel: PanelView): unknown {
  const { view, hasLauncher, launcher, faults } = panel;
  const unreachable = hasLauncher && !launcher;
  return html`<div
    class=${hasLauncher ? 'frame launching' : 'frame'}
    @keydown=${(event: KeyboardEvent) => launcher?.onKey(event)}
  >
    <div
      class=${panel.isOpening ? 'panel opening' : 'panel'}
      part="panel"
      role=${hasLauncher ? 'dialog' : 'group'}
      aria-labelledby="heading"
      aria-modal=${launcher?.isModal || nothing}
      ?hidden=${hasLauncher && !launcher?.isOpen}
      tabindex=${hasLauncher ? -1 : nothing}
    >
      <div class="bar" part="header">
        <slot name="avatar"></slot>
        <h2 id="heading"><slot name="heading">${panel.heading || view.translate(strings, 'chatHeading')}</slot></h2>
        ${panel.history?.button}
        ${roundButton('compose', view.translate(strings, 'newConversation'), panel.onNewConversation)}
        ${launcher?.renderClose(view)}
      </div>
      ${panel.history?.list} ${panel.messages} ${unreachable ? nothing : faults} ${panel.composer}
    </div>
    ${unreachable ? faults : launcher?.renderButton(view, panel.waiting)}
  </div>`;
}
