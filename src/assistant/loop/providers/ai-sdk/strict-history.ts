// Vendors refuse a whole request for one flaw in its history, and a history is never rewritten. So these mend each
// request, and leave what is stored as it is.
import type { ModelMessage, ProviderMetadata } from 'ai';
import { fingerprint } from '../../../../model/id.js';

/** Mistral's rule for a call's id is the strictest, so an id that meets it suits every vendor. */
const PORTABLE_ID = /^[a-zA-Z0-9]{9}$/;

/** Gives each call of a request an id of its own. `issued` is the id that this same model gave the call. */
export function callIds(model: string): (stored: string, issued?: string) => string {
  // Some servers give a Mistral model's calls ids that its own template then refuses.
  const needsPortable = /stral|mixtral/i.test(model);
  const taken = new Set<string>();
  return (stored, issued) => {
    const keepsIssued = issued && !needsPortable && !taken.has(issued);
    let id = keepsIssued ? issued : stored;
    while (!keepsIssued && (!PORTABLE_ID.test(id) || taken.has(id))) id = fingerprint(id).padStart(9, '0').slice(-9);
    taken.add(id);
    return id;
  };
}

/** A name that vendors accept, for a tool that a model made up, such as `multi_tool_use.parallel`. */
export function portableName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
}

/**
 * Puts a call's thought signature where the SDK looks for it. Its OpenAI-compatible provider files one under the name
 * that the host gave the provider, and reads it from `google` alone.
 */
export function withSignature(
  attached: ProviderMetadata | undefined,
  { model, isFirst }: { model: string; isFirst: boolean },
): ProviderMetadata | undefined {
  const given = Object.values(attached ?? {}).find((entry) => entry.thoughtSignature)?.thoughtSignature;
  // Google's word for a call that Gemini did not make, such as a step of the host's own plan.
  const standIn = isFirst && /gemini-(?![12]\.)/i.test(model) ? 'skip_thought_signature_validator' : undefined;
  const thoughtSignature = given ?? standIn;
  return thoughtSignature ? { ...attached, google: { ...attached?.google, thoughtSignature } } : attached;
}

/** Makes the person and the assistant take turns, beginning with the person. Results count as the assistant's. */
export function inTurns(messages: readonly ModelMessage[]): ModelMessage[] {
  const turns: ModelMessage[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    if (!last && message.role !== 'user') turns.push({ role: 'user', content: '(The conversation begins.)' });
    // Joining two of the person's messages would ask again for what they stopped or typed over.
    if (last && last.role !== 'assistant' && message.role === 'user') {
      turns.push({ role: 'assistant', content: '(No reply was given.)' });
    }
    if (last?.role === 'assistant' && message.role === 'assistant' && Array.isArray(last.content)) {
      turns[turns.length - 1] = { role: 'assistant', content: [...last.content, ...(message.content as [])] };
    } else {
      turns.push(message);
    }
  }
  return turns;
}
