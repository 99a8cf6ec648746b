import { html, nothing } from 'lit';
import { chunk } from '../shared/chunk.js';
import type { RenderContext } from '../shared/render-context.js';
import type { AssistantChat } from './assistant-chat.js';
import { roundButton } from './icons.js';
import { strings } from './strings.js';

const launcherChunk = chunk(() => import('./launcher.js'));

interface Frame {
  view: RenderContext;
  /** The panel opens from a floating button. */
  launches: boolean;
  /** How many calls wait for the person. */
  waiting: number;
  faults: unknown;
  stage: unknown;
  composer: unknown;
}

/** The panel with its heading, in the page or behind a launcher. */
export function renderPanel(chat: AssistantChat, { view, launches, waiting, faults, stage, composer }: Frame): unknown {
  const launcher = launches ? view.use(launcherChunk) : undefined;
  const unreachable = launches && !launcher;
  return html`<div
    class=${launches ? 'frame launching' : 'frame'}
    @keydown=${(event: KeyboardEvent) => launcher?.onKey(chat, event)}
  >
    <div
      class="panel"
      part="panel"
      role=${launches ? 'dialog' : 'group'}
      aria-labelledby="heading"
      aria-modal=${launcher?.isModal() || nothing}
      ?hidden=${launches && !(launcher && chat.open)}
      tabindex=${launches ? -1 : nothing}
    >
      <div class="bar" part="header">
        <h2 id="heading"><slot name="heading">${chat.heading || view.translate(strings, 'chatHeading')}</slot></h2>
        ${roundButton('compose', view.translate(strings, 'newConversation'), () => chat.newConversation())}
        ${launcher?.renderClose(chat, view)}
      </div>
      ${stage} ${unreachable ? nothing : faults} ${composer}
    </div>
    ${unreachable ? faults : launcher?.renderLauncher(chat, view, waiting)}
  </div>`;
}
