import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { NamedFormats } from '../../model/card/argument-formats.js';
import { bind } from '../../model/card/bindings.js';
import type { AlertBlock } from '../../model/card/card.js';
import { bindingsOf, formatsInFields, namesInFields } from '../../model/card/card-bindings.js';
import { checkCard, type CheckedBlock } from '../../model/card/card-check.js';
import { isObject, type Json, type JsonObject } from '../../model/json/json.js';
import type { Bindings } from '../../model/request/changes.js';
import { markdownChunk } from '../markdown/chunk.js';
import { image } from '../markdown/image.js';
import { sentence } from '../shared/bound-text.js';
import { chunk } from '../shared/chunk.js';
import { markedText } from '../shared/marked-text.js';
import { cardText, fields, isMereWords, table, type CardOptions } from './values.js';
import { strings } from './strings.js';

export { styles } from './blocks.styles.js';

const diffChunk = chunk(() => import('./diff.js'));

/** Text with none of this reads the same without the Markdown chunk. Bindings are taken out first. */
const MARKUP = /[*_~`[<>#|&\\@]|:\/\/|www\.|^[ \t]*(?:[-+=]|\d+[.)])|^[ \t]|^$/im;

const ALERTS = {
  success: ['good', 'blockSuccess'],
  warning: ['warn', 'blockWarning'],
  error: ['bad', 'blockError'],
} as const;

const known = new WeakMap<JsonObject, CheckedBlock>();

function checked(ui: Json): CheckedBlock {
  if (!isObject(ui)) return checkCard(ui);
  if (!known.has(ui)) known.set(ui, checkCard(ui));
  return known.get(ui)!;
}

function prose(written: string, options: CardOptions): unknown {
  const { view, scope, formats } = options;
  const content = formats?.withoutCurrencies(written, scope) ?? written;
  const hasMarkup = MARKUP.test(
    content.replace(/\{[a-z][\w.]{0,200}[a-z\d]\}/gi, (name) => (bind(name, scope) === name ? name : 'x')),
  );
  const loaded = hasMarkup ? view.use(markdownChunk) : undefined;
  if (!loaded) return html`<p class="verbatim">${cardText(content, options)}</p>`;
  const drawn = loaded.markdown(content, { ...options, onCard: true });
  return keyed(content, html`<div translate=${isMereWords(content) ? 'yes' : 'no'}>${drawn}</div>`);
}

function caption(title: string | undefined, options: CardOptions): unknown {
  return title ? html`<strong class="caption">${cardText(title, options)}</strong>` : nothing;
}

function alert({ variant = 'info', title, message }: AlertBlock, options: CardOptions): TemplateResult {
  const [tone, code] = variant === 'info' ? [] : ALERTS[variant];
  const kind = code && html`<span class="offscreen">${options.view.translate(strings, code)} </span>`;
  return html`<p class="notice ${tone}">${[kind, caption(title, options), cardText(message, options)]}</p>`;
}

function exact(text: string, label?: string): TemplateResult {
  return html`<div>
    ${label && html`<span class="dim small">${markedText(label)}</span>`}
    <pre class="verbatim">${markedText(text)}</pre>
  </div>`;
}

function renderBlock(block: CheckedBlock, options: CardOptions): unknown {
  const { view, scope } = options;
  switch (block.type) {
    case 'card':
      return html`<div class="group">
        ${caption(block.title, options)}${block.children.map((child) => renderBlock(child, options))}
      </div>`;
    case 'text':
      return prose(block.content, options);
    case 'fields':
      return fields(block.fields, options);
    case 'table':
      return table(block, options);
    case 'alert':
      return alert(block, options);
    case 'code':
      return exact(block.code, block.language);
    case 'diff':
      return (
        view.use(diffChunk)?.diff(block, view) ?? [
          exact(block.before, view.translate(strings, 'diffBefore')),
          exact(block.after, view.translate(strings, 'diffAfter')),
        ]
      );
    case 'image':
      return html`<p>${image(block.src, bind(block.alt ?? '', scope), view)}</p>`;
    case 'unknown':
      return html`<p class="dim small">
        ${sentence(view.translate(strings, 'blockUnknown'), { type: block.name.slice(0, 40) })}
      </p>`;
    case 'invalid':
      return html`<p class="notice bad" data-testid="error">${view.renderText(block.problem, markedText)}</p>`;
  }
}

/** Draws a card. A block that is malformed or unknown says so in its place, and the rest is still drawn. */
export function renderCard(ui: Json, options: CardOptions): TemplateResult {
  return html`<div class="blocks" translate="no">${renderBlock(checked(ui), options)}</div>`;
}

/** What it takes to tell whether a card follows an edit. */
export const bindingsOfCard = (ui: Json, scope: JsonObject): Bindings => bindingsOf(checked(ui), scope);

/** The arguments that a card already shows in full. */
export function argumentsShown(ui: Json, scope: JsonObject): string[] {
  return namesInFields(checked(ui), scope);
}

/** The formats that a card's fields give to the arguments that they bind. */
export const formatsOfCard = (ui: Json): NamedFormats => formatsInFields(checked(ui));
