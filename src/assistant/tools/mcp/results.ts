import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { stringify, type Json } from '../../../model/json/json.js';
import type { ToolResultBlock } from '../../../model/messages.js';
import { statedEnding } from '../../../model/request/stated-ending.js';

type ResultPart = { type: 'text'; text: string } | { type: 'file'; mimeType: string; data: string; uri?: string };

function partOf(block: ContentBlock): ResultPart {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: block.text };
    case 'image':
    case 'audio':
      return { type: 'file', mimeType: block.mimeType, data: block.data };
    case 'resource_link':
      return { type: 'text', text: `${block.name}: ${block.uri}` };
    case 'resource': {
      const { resource } = block;
      if ('text' in resource) return { type: 'text', text: resource.text };
      const { mimeType = 'application/octet-stream', blob: data, uri } = resource;
      return { type: 'file', mimeType, data, uri };
    }
  }
}

function partsOf({ content = [], structuredContent }: Partial<CallToolResult> = {}): ResultPart[] {
  if (content.length || structuredContent === undefined) return content.map(partOf);
  return [{ type: 'text', text: stringify(structuredContent) }];
}

/** A result in words. A file's bytes would fill the model's context, so it is only named. */
function wordsOf(parts: ResultPart[]): string {
  return parts
    .map((part) => (part.type === 'text' ? part.text : `(The person got a file: ${part.mimeType}.)`))
    .join('\n');
}

/** What the person sees. Files stay in it as JSON, from which the server lifts them. */
export function shownResult(result?: CallToolResult): string {
  const parts = partsOf(result);
  return parts.some(({ type }) => type === 'file') ? stringify(parts) : wordsOf(parts);
}

/** What the model hears, and whether the call failed. */
export function resultBlock(result: CallToolResult | undefined, id: string): ToolResultBlock {
  const stated = result?.structuredContent === undefined ? undefined : statedEnding(result.structuredContent as Json);
  const isError = !!result?.isError || stated === 'failed' || stated === 'rejected';
  const content = wordsOf(partsOf(result)) || (isError ? 'The call failed.' : 'Done.');
  return { type: 'tool_result', tool_use_id: id, content, is_error: isError };
}
