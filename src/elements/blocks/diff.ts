import { diffArrays } from 'diff/lib/diff/array.js';
import { html, type TemplateResult } from 'lit';
import type { DiffBlock } from '../../model/card/card.js';
import { markedText } from '../shared/marked-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { strings } from './strings.js';

export { styles } from './diff.styles.js';

/** Lines with the same fate. */
interface DiffHunk {
  value: string[];
  added?: boolean;
  removed?: boolean;
}

/** The unchanged lines that stay in view beside a change. */
const CONTEXT = 3;
/** The search is quadratic in the number of changed lines. Past this many, the whole text counts as replaced. */
const MAX_CHANGES = 1000;

const known = new WeakMap<DiffBlock, DiffHunk[]>();

function runsOf({ before, after }: DiffBlock): DiffHunk[] {
  const [old, now] = [before, after].map((text) => (text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : []));
  return (
    diffArrays(old!, now!, { maxEditLength: MAX_CHANGES }) ?? [
      { value: old!, removed: true },
      { value: now!, added: true },
    ]
  );
}

const lines = (texts: string[]): TemplateResult[] => texts.map((text) => html`<span>${markedText(text)}</span>`);

/** The lines of a diff. Long unchanged stretches fold, and say how much they hide. */
export function diff(block: DiffBlock, view: RenderContext): TemplateResult {
  const runs = known.get(block) ?? runsOf(block);
  known.set(block, runs);
  const label = (code: 'diffAdded' | 'diffRemoved'): TemplateResult =>
    html`<b class="offscreen">${view.translate(strings, code)}</b>`;

  const show = ({ value, added, removed }: DiffHunk, index: number): unknown => {
    if (!value.length) return '';
    if (added) return html`<ins class="good">${label('diffAdded')}${lines(value)}</ins>`;
    if (removed) return html`<del class="bad">${label('diffRemoved')}${lines(value)}</del>`;
    const from = index ? CONTEXT : 0;
    const to = value.length - (index < runs.length - 1 ? CONTEXT : 0);
    if (to - from <= CONTEXT) return lines(value);
    return html`${lines(value.slice(0, from))}
      <details>
        <summary class="dim">${view.translate(strings, 'diffUnchanged', { n: to - from })}</summary>
        ${lines(value.slice(from, to))}
      </details>
      ${lines(value.slice(to))}`;
  };
  return html`<div class="diff">${runs.map(show)}</div>`;
}
