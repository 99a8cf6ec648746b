import { html, type TemplateResult } from 'lit';
import { markedText } from '../shared/marked-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { safeUrl, shortAddress } from './address.js';
import { strings } from './strings.js';

/** Whether an image's origin is allowed. Even asking any other for it could carry data away. */
export const mayLoad = (url: URL, view: RenderContext): boolean =>
  !!url.host && [location.origin, ...view.imageOrigins].includes(url.origin);

/** An image from an allowed origin. Any other is only named. */
export function image(address: string, alt: string, view: RenderContext): TemplateResult {
  const url = safeUrl(address);
  return url && mayLoad(url, view)
    ? html`<img src=${url.href} alt=${alt} loading="lazy" referrerpolicy="no-referrer" />`
    : html`<span class="dim"
        >${view.translate(strings, 'contentImageNotLoaded')} <bdi>${markedText(alt)}</bdi>
        <bdi dir="ltr">(${markedText(shortAddress(address))})</bdi></span
      >`;
}
