import { html, type TemplateResult } from 'lit';
import { markedText } from '../shared/marked-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { safeUrl, shortAddress } from './address.js';
import { strings } from './strings.js';

/** An image from an allowed origin. Any other is only named, since even asking for it could carry data away. */
export function image(address: string, alt: string, view: RenderContext): TemplateResult {
  const url = safeUrl(address);
  return url?.host && [location.origin, ...view.imageOrigins].includes(url.origin)
    ? html`<img src=${url.href} alt=${alt} loading="lazy" referrerpolicy="no-referrer" />`
    : html`<span class="dim"
        >${view.translate(strings, 'contentImageNotLoaded')} <bdi>${markedText(alt)}</bdi>
        <bdi dir="ltr">(${markedText(shortAddress(address))})</bdi></span
      >`;
}
