import { decodeEntities } from '../../markdown/entities.js';
import type { MarkedToken, Token, Tokens } from '../../markdown/tokens.js';
import { boundText } from '../shared/bound-text.js';
import { safeUrl } from './address.js';
import { image } from './image.js';
import { markedProse } from './marked-prose.js';
import type { MarkdownOptions } from './options.js';
import { element, island, type Tree } from './tree.js';
import { words } from './words.js';

/** Text, with its invisible characters marked on a card. */
export function text(content: string, { onCard }: MarkdownOptions): Tree {
  return onCard ? island(markedProse(content)) : content;
}

function link(token: Tokens.Link, options: MarkdownOptions): Tree[] {
  // An address that stands alone is taken literally.
  const isBare = !token.raw.startsWith('[');
  const label = isBare ? [text(token.text, options)] : inline(token.tokens, options);
  const url = safeUrl(isBare ? token.href : decodeEntities(token.href));
  if (!url) return label;

  const place = url.host || url.pathname;
  const anchor = element('a', label.length ? label : [place], {
    href: url.href,
    target: '_blank',
    rel: 'noopener noreferrer',
    title: token.title ? decodeEntities(token.title) : undefined,
  });
  const showsPlace = isBare && `${token.text.replace(/^https?:\/\//, '')}/`.startsWith(`${place}/`);
  return options.onCard && !showsPlace
    ? [anchor, ' ', element('bdi', [`(${place})`], { class: 'dim', dir: 'ltr' })]
    : [anchor];
}

function inlineToken(token: MarkedToken, options: MarkdownOptions): Tree | Tree[] {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del':
      return element(token.type, inline(token.tokens, options));
    case 'codespan':
      return element('code', [text(token.text, options)]);
    case 'br':
      return element('br');
    case 'link':
      return link(token, options);
    case 'image':
      return island(image(decodeEntities(token.href), decodeEntities(token.text), options.view));
    case 'checkbox':
      return element('input', [], {
        type: 'checkbox',
        disabled: '',
        checked: token.checked ? '' : undefined,
        'aria-label': options.view.say(words, 'contentTask'),
      });
    case 'escape':
      return token.text;
    case 'text':
      return text(decodeEntities(token.raw), options);
    default:
      return island(boundText(token.raw, options.scope ?? {}));
  }
}

/** The trees for the content of a paragraph, a heading or a cell. */
export function inline(tokens: readonly Token[], options: MarkdownOptions): Tree[] {
  return tokens.flatMap((token) => inlineToken(token as MarkedToken, options));
}
