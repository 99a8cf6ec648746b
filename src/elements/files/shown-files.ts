// How a file looks in the chat. Only raster images are drawn; any other file can only be saved, so none is ever run.
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { byteLengthOf, essenceOf, sizeText, UNKNOWN_TYPE } from '../../model/file-checks.js';
import { dataUrlOf, type KnownFile, type SentFile } from '../../model/files.js';
import { safeUrl } from '../markdown/address.js';
import { image, mayLoad } from '../markdown/image.js';
import { markedText } from '../shared/marked-text.js';
import type { RenderContext } from '../shared/render-context.js';
import { icon } from './icons.js';
import { strings } from './strings.js';

const RASTER = /^image\/(png|jpe?g|webp|gif|avif|bmp)$/;
const DATA_URL = /^\s*data:([^;,]*)([^,]*),/i;

/** Some browsers start a download only after the click has returned. */
const DOWNLOAD_MS = 60_000;

/** The images that this browser could not draw, as when they are damaged or the page's policy forbids `data:`. */
const undrawable = new WeakSet<SentFile>();

const isImage = ({ mediaType = '' }: SentFile): boolean => RASTER.test(essenceOf(mediaType));

/** A file's picture, or nothing where it has none to show. */
export function pictureOf(file: SentFile, alt: string, view: RenderContext): unknown {
  const { data, mediaType = '' } = file;
  if (!data || !isImage(file) || undrawable.has(file)) return undefined;
  const onError = (): void => {
    undrawable.add(file);
    view.requestUpdate();
  };
  const address = guard([data], () => dataUrlOf({ mediaType: essenceOf(mediaType), data }));
  return html`<img src=${address} alt=${alt} @error=${onError} />`;
}

/** The inside of a chip: an icon or a `picture`, a name, and a line under it. */
export function chipContent(file: SentFile, name: string, detail?: unknown, picture?: unknown): unknown {
  const size = file.data ? html`<bdi dir="ltr">${sizeText(byteLengthOf(file.data))}</bdi>` : undefined;
  const under = detail ?? size;
  return html`${picture ?? icon(file.mediaType?.startsWith('image/') ? 'image' : 'file')}
    <span class="file-text">
      <bdi class="file-name">${markedText(name)}</bdi>
      ${under ? html`<span class="dim small">${under}</span>` : nothing}
    </span>`;
}

function renderFile(file: KnownFile, view: RenderContext): unknown {
  return pictureOf(file, file.name, view) ?? html`<div class="file">${chipContent(file, file.name)}</div>`;
}

/** The files of the person's message. */
export function renderAttached(files: readonly KnownFile[], view: RenderContext): unknown {
  return html`<ul class="attached" part="attachments" aria-label=${view.translate(strings, 'attachedFiles')}>
    ${files.map((file) => html`<li>${renderFile(file, view)}</li>`)}
  </ul>`;
}

/** A file with its bytes in standard base64, whichever way the backend wrote them. */
function decoded(file: SentFile): SentFile {
  const [prefix, type, parameters = ''] = DATA_URL.exec(file.url ?? '') ?? [];
  const body = prefix ? file.url!.slice(prefix.length) : file.data;
  if (body === undefined) return file;
  const bytes = body.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  const label = { name: file.name, mediaType: file.mediaType || type };
  try {
    const isText = prefix && !/;base64/i.test(parameters);
    return { ...label, data: btoa(isText ? bytes : atob(bytes.replaceAll('-', '+').replaceAll('_', '/'))) };
  } catch {
    return label;
  }
}

const decodedFiles = new WeakMap<SentFile, SentFile>();

function save(data: string, name: string): void {
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  // With its own type, an SVG or HTML file could be opened as a page of the host's origin.
  const href = URL.createObjectURL(new Blob([bytes], { type: UNKNOWN_TYPE }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

function shownName(file: SentFile, view: RenderContext): string {
  const extension = /\/(?:x-)?([a-z\d]+)(\+xml)?$/.exec(essenceOf(file.mediaType ?? ''))?.[1];
  const word = view.translate(strings, isImage(file) ? 'fileImage' : 'fileUnnamed');
  return file.name || (extension ? `${word}.${extension === 'plain' ? 'txt' : extension}` : word);
}

function renderSent(file: SentFile, view: RenderContext): unknown {
  const name = shownName(file, view);
  const { data } = file;
  if (data) {
    const label = view.translate(strings, 'fileDownload', { name });
    const picture = pictureOf(file, name, view);
    return picture
      ? html`${picture} <button class="link small" @click=${() => save(data, name)}>${markedText(label)}</button>`
      : html`<button class="file" title=${label} @click=${() => save(data, name)}>${chipContent(file, name)}</button>`;
  }
  const url = safeUrl(file.url ?? '');
  if (!url?.host)
    return html`<div class="file">${chipContent(file, name, view.translate(strings, 'fileUnavailable'))}</div>`;
  if (isImage(file) && mayLoad(url, view)) return image(url.href, name, view);
  return html`<a class="file" href=${url.href} target="_blank" rel="noopener noreferrer"
    >${chipContent(file, name, url.host)}</a
  >`;
}

/** A file that the backend sent. One at another site's address is a link, since even asking for it could carry data away. */
export function renderReceived(sent: SentFile, view: RenderContext): unknown {
  if (!decodedFiles.has(sent)) decodedFiles.set(sent, decoded(sent));
  return html`<div class="received" part="file" data-testid="file">${renderSent(decodedFiles.get(sent)!, view)}</div>`;
}
