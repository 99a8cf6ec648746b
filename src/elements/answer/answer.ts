import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { AnswerEntry } from '../../conversation/state/conversation.js';
import type { Answer, Evidence, Section } from '../../model/answer/answer.js';
import { doubtAbout, type Doubt } from '../../model/answer/doubts.js';
import { equal, valueAt, type Json } from '../../model/json/json.js';
import { strings as chatStrings } from '../assistant-chat/strings.js';
import { sentence } from '../shared/bound-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { renderChip, renderOpened, type OpenEvidence } from './evidence.js';
import { readingOf } from './reading.js';
import { selectionName } from './selection.js';
import { strings } from './strings.js';

const HEADINGS = {
  observation: 'answerObservation',
  interpretation: 'answerInterpretation',
  hypothesis: 'answerHypothesis',
  missing: 'answerMissing',
} as const;

/** What a chat gives to the answers in its transcript. */
export interface AnswerContext {
  /** The host's selection as it is now. */
  pageContext: () => Json | undefined;
  opened: OpenEvidence;
}

function hasMovedOn(context: Json, pageContext: AnswerContext['pageContext']): boolean {
  try {
    return context !== null && !equal(pageContext(), context);
  } catch {
    // The fault is shown when the next message is sent.
    return true;
  }
}

/** Neighbours of one kind share a heading. */
function groupsOf(sections: Section[]): Section[][] {
  const groups: Section[][] = [];
  for (const section of sections) {
    if (groups.at(-1)?.[0]!.kind === section.kind) groups.at(-1)!.push(section);
    else groups.push([section]);
  }
  return groups;
}

function renderDoubt(doubt: Doubt | undefined, view: RenderContext): unknown {
  if (!doubt) return nothing;
  const text =
    doubt.type === 'uncited'
      ? view.translate(strings, 'answerUncited')
      : sentence(view.translate(strings, 'answerFiguresNotCited'), { figures: doubt.figures.join(' · ') });
  return html`<p class="doubt small" data-testid="answer-doubt">${text}</p>`;
}

function renderBody(answer: Answer, notes: unknown, opened: OpenEvidence, view: RenderContext): unknown {
  const byId = new Map<string, Evidence>(answer.evidence.map((evidence) => [evidence.id, evidence]));
  const renderSection = (section: Section): unknown =>
    html`<p class="claim" dir="auto">
        <span class="plain">${view.translateIn(section.text, notes)}</span>
        ${[...new Set(section.cites)].map((id) => renderChip(byId.get(id)!, section, answer, opened, view))}
      </p>
      ${renderDoubt(doubtAbout(section, byId), view)} ${renderOpened(opened.get(section), view)}`;
  const labels = answer.evidence.flatMap(({ coverage, label }) => (coverage === 'summary' ? label : [])).join(', ');
  return html`${groupsOf(answer.sections).map((group) => {
    const { kind } = group[0]!;
    return html`<div class="finding" data-kind=${kind}>
      <h3 class="small">${view.translate(strings, HEADINGS[kind])}</h3>
      ${group.map(renderSection)}
    </div>`;
  })}${labels ? html`<p class="remark small">${sentence(view.translate(strings, 'answerSummaryOnly'), { labels })}</p>` : nothing}`;
}

/** A cited answer. One that fails a check shows the reason, and none of its claims. */
export function renderAnswer(entry: AnswerEntry, view: RenderContext, { pageContext, opened }: AnswerContext): unknown {
  const { answer, fault } = readingOf(entry);
  if (!answer) return html`<p class="notice bad" role="alert" data-testid="error">${view.renderText(fault)}</p>`;
  const { context, sections } = answer;
  const earlier =
    hasMovedOn(context, pageContext) &&
    sentence(view.translate(strings, 'answerEarlierSelection'), { selection: selectionName(context) });
  return html`<div class="answer" part="answer" data-testid="answer">
    <span class="offscreen">${view.translate(chatStrings, 'assistantSaid')}</span>
    ${earlier ? html`<p class="remark warn small">${earlier}</p>` : nothing}
    ${guard([answer, view, ...sections.map((section) => opened.get(section))], () => renderBody(answer, valueAt(entry.answer, ['notes']), opened, view))}
  </div>`;
}
