import type { Formats } from '../../model/card/argument-formats.js';
import type { JsonObject } from '../../model/json/json.js';
import type { RenderContext } from '../shared/render-context.js';

/** How Markdown is shown. */
export interface MarkdownOptions {
  view: RenderContext;
  /** More text will follow. */
  streaming?: boolean;
  /** Links show where they lead, and invisible characters are marked. */
  onCard?: boolean;
  /** The name under which `<think>…</think>` is folded. Without it, the tags are text. */
  reasoningLabel?: string;
  /** The values of `{bindings}`. */
  scope?: JsonObject;
  /** How they are written. */
  formats?: Formats;
}
