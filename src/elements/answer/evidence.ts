import { html, nothing } from 'lit';
import type { Answer, Evidence, Section } from '../../model/answer/answer.js';
import { copyJson } from '../../model/json/to-json.js';
import { chatEvent } from '../assistant-chat/events.js';
import { sentence } from '../shared/bound-text.js';
import { markedText } from '../shared/marked-text.js';
import { renderValue } from '../shared/value-list.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

/** The evidence whose value each section shows. */
export type OpenEvidence = WeakMap<Section, Evidence | undefined>;

export function renderChip(
  evidence: Evidence,
  section: Section,
  { context }: Answer,
  opened: OpenEvidence,
  view: RenderContext,
): unknown {
  const navigates = evidence.target !== undefined;
  const isOpen = opened.get(section) === evidence;
  const onClick = ({ target }: Event): void => {
    if (navigates) return void target!.dispatchEvent(chatEvent('assistant-navigate', copyJson({ evidence, context })));
    opened.set(section, opened.get(section) === evidence ? undefined : evidence);
    view.requestUpdate();
  };
  return html`<button
    class=${navigates ? 'cite leads' : 'cite'}
    part="evidence"
    data-testid="evidence-${evidence.id}"
    title=${navigates ? view.translate(strings, 'evidenceShowInPage') : nothing}
    aria-expanded=${navigates ? nothing : isOpen}
    @click=${onClick}
  >
    <bdi>${markedText(evidence.label)}</bdi>
  </button>`;
}

/** The value of the chip that is open in a section, if one is. */
export function renderOpened(evidence: Evidence | undefined, view: RenderContext): unknown {
  if (!evidence) return nothing;
  const { value, revision } = evidence;
  return html`<div class="fact small">
    ${value === undefined ? view.translate(strings, 'evidenceNoValue') : renderValue(value, view)}
    ${revision ? html`<p class="dim">${sentence(view.translate(strings, 'evidenceRevision'), { revision })}</p>` : nothing}
  </div>`;
}
