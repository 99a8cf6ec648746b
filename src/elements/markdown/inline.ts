import { plainText } from '../../markdown/inline.js';
import type { Inline, Target } from '../../markdown/tokens.js';
import { boundText } from '../shared/bound-text.js';
import { safeUrl } from './address.js';
import { image } from './image.js';
import type { MarkdownOptions } from './options.js';
import { element, island, type Tree } from './tree.js';
import { markedProse } from '../shared/marked-text.js';

function link({ type, href, title, children }: Extract<Inline, Target>, options: MarkdownOptions): Tree[] {
  const label = inline(children, options);
  const url = safeUrl(href);
  if (!url) return label;

  const place = url.host || url.pathname;
  const anchor = element('a', label.length ? label : [place], {
    href: url.href,
    target: '_blank',
    rel: 'noopener noreferrer',
    title: title || undefined,
  });
  const showsPlace =
    type === 'autolink' && `${plainText(children).replace(/^https?:\/\//, '')}/`.startsWith(`${place}/`);
  return options.onCard && !showsPlace
    ? [anchor, ' ', element('bdi', [`(${place})`], { class: 'dim', dir: 'ltr' })]
    : [anchor];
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
        return island(boundText(piece.children[0], options.scope ?? {}, { ...options, locale: options.view.locale }));
      default:
        return element(piece.type, inline(piece.children, options));
    }
  });
}
