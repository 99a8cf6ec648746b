import type { Tool as Definition } from '@modelcontextprotocol/client';
import { isObject } from '../../../model/json/json.js';
import type { Risk } from '../../../model/request/request.js';
import { sha256 } from '../../shared/sha256.js';

/** What the strictest providers take as a function's name. */
const PORTABLE_NAME = /^[a-z_][\w-]{0,63}$/i;

const sortKeys = (_: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Covers all that the person or the model is told of a tool, in whatever order the server writes it. */
export function hashOf({
  name,
  title,
  description,
  inputSchema,
  outputSchema,
  annotations,
}: Definition): Promise<string> {
  return sha256(JSON.stringify({ name, title, description, inputSchema, outputSchema, annotations }, sortKeys));
}

/** A name for the model, where it needs another. Its ending keeps `a.b` apart from `a/b` and `a_b`. */
export async function aliasOf(name: string): Promise<string | undefined> {
  if (PORTABLE_NAME.test(name)) return undefined;
  const readable = name.replace(/[^\w-]/g, '_').replace(/^(?![a-z_])/i, '_');
  return `${readable.slice(0, 57)}_${(await sha256(name)).slice(0, 6)}`;
}

/**
 * By the protocol, a tool is destructive unless it says otherwise. Where it is silent, a host that offers to remember it
 * has said otherwise. Only a trusted server can call one low risk.
 */
export function riskOf({ annotations = {} }: Definition, isTrusted: boolean, remember = false): Risk | undefined {
  if (annotations.readOnlyHint) return isTrusted ? 'low' : undefined;
  return (annotations.destructiveHint ?? !remember) ? 'high' : 'medium';
}
