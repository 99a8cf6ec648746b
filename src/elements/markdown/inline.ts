import { plainText } from '../../markdown/inline.js';
import type { Inline, Target } from '../../markdown/tokens.js';
import { splitBindings } from '../../model/card/bindings.js';
import { boundText } from '../shared/bound-text.js';
import { safeUrl, shortAddress } from './address.js';
import { image } from './image.js';
import type { MarkdownOptions } from './options.js';
import { element, island, type Tree } from './tree.js';
import { markedProse } from '../shared/marked-text.js';

/** Where a link leads, or the address that was refused, as text. */
function placeNote(place: string, options: MarkdownOptions): Tree {
  return element('bdi', inline([`(${shortAddress(place)})`], options), { class: 'dim', dir: 'ltr' });
}

function link({ type, href, title, children }: Extract<Inline, Target>, options: MarkdownOptions): Tree[] {
  const label = inline(children, options);
  const url = safeUrl(href);
  if (!url) return href ? [...label, ' ', placeNote(href, options)] : label;

  const place = url.host || url.pathname;
  const anchor = element('a', label.length ? label : [place], {
    href: url.href,
    // A telephone number opens no page, and would leave an empty tab.
    target: url.protocol === 'tel:' ? undefined : '_blank',
    rel: 'noopener noreferrer',
    title: title || undefined,
  });
  const showsPlace =
    type === 'autolink' && `${plainText(children).replace(/^https?:\/\//, '')}/`.startsWith(`${place}/`);
  return options.onCard && !showsPlace
    ? [anchor, ' ', element('bdi', [`(${place})`], { class: 'dim', dir: 'ltr' })]
    : [anchor];
}

function bound(text: string, options: MarkdownOptions): Tree {
  return island(boundText(text, options.scope ?? {}, { ...options, locale: options.view.locale }));
}

/** A formula as it was written. On a card its bindings are filled in, as they are in any other text. */
export function formulaSource(text: string, options: MarkdownOptions): Tree[] {
  const parts = options.scope ? text.split(/(\{[^{}]*\})/) : [text];
  const isBinding = (part: string): boolean => splitBindings(part, options.scope!).some((each) => each !== part);
  return parts.flatMap((part, index) =>
    index % 2 && isBinding(part) ? bound(part, options) : inline([part], options),
  );
}

/** The trees for the content of a paragraph, a heading or a cell. On a card, invisible characters are marked. */
export function inline(content: Inline[], options: MarkdownOptions): Tree[] {
  return content.flatMap((piece) => {
    if (typeof piece === 'string') return options.onCard ? island(markedProse(piece)) : piece;
    switch (piece.type) {
      case 'link':
      case 'autolink':
        return link(piece, options);
      case 'image':
        return island(image(piece.href, plainText(piece.children), options.view));
      case 'verbatim':
        return bound(piece.children[0], options);
      case 'formula':
        return element('bdi', formulaSource(piece.children[0], options), { class: 'formula', dir: 'ltr' });
      case 'note':
        return element('sup', inline([`[${piece.children[0]}]`], options));
      default:
        return element(piece.type, inline(piece.children, options));
    }
  });
}
