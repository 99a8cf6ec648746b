import type { CardInput, ValueFormat } from '../card/card.js';
import type { Json, JsonObject } from '../json/json.js';
import type { LocalizedText } from '../localized-text.js';
import type { Choice, ChoiceSearch } from './choices.js';

/** How much harm a call can do. */
export type Risk = 'low' | 'medium' | 'high';

/** A JSON Schema for the arguments of a call. */
export type JsonSchema = Record<string, unknown>;

/** How a tool's calls are presented. A host's catalog holds these by tool name. */
export interface ToolPresentation {
  /** The heading. By default it is the name, made readable. */
  title?: string;
  /** What the tool does. */
  description?: string;
  /** The question that the backend asks. */
  hint?: string;
  /** The schema from which the form is made. */
  schema?: JsonSchema;
  /** How each argument is written wherever it is shown, by its name. */
  formats?: Record<string, ValueFormat>;
  /** What the user can pick for each argument, by its name: a list, or a function that searches. */
  choices?: Record<string, readonly Choice[] | ChoiceSearch>;
  /** Narrows editing to these top-level arguments. It never turns editing on. */
  editable?: boolean | string[];
  /** The call is ticked and cannot be unticked. */
  required?: boolean;
  /** Whether the call starts ticked. By default it does, unless it is a high-risk call in a batch. */
  selected?: boolean;
  /** The keys of the calls that this one needs. */
  dependsOn?: string[];
  risk?: Risk;
  confirmLabel?: string;
  cancelLabel?: string;
  ui?: CardInput;
  /** The call cannot be confirmed. Its `ui` says why. */
  blocked?: boolean;
  /** What a backend is sent when its pause does not say how it is answered. Without `decline`, a decline sends nothing. */
  answers?: { confirm?: Json; decline?: Json };
}

/** One call that an assistant proposes. */
export interface ToolCall extends ToolPresentation {
  name: string;
  /** The backend's id for the call. */
  id?: string;
  /** The arguments. */
  config?: JsonObject;
  /** Data that the backend asks for beside the arguments. Where it is given, the form edits it in their place. */
  payload?: JsonObject;
  /** The backend offers "Don't ask again" for it. The card does only with the capability `remember`. */
  remember?: boolean;
}

/** What the person is asked to confirm. */
export interface ConfirmationRequest {
  id?: string;
  /** Why the assistant asks. */
  message?: string;
  ui?: CardInput;
  /** An ISO 8601 time with a zone. */
  expiresAt?: string;
  /** The calls. A string is a tool's name. */
  tools: (string | ToolCall)[];
  /** Each call's arguments, by key. */
  configs?: Record<string, JsonObject>;
  /** @internal The sentences of ours that stand in `message` and in hints, so that they can be translated. */
  notes?: LocalizedText[];
}

/** The host's own presentation of tools, by name. */
export type Catalog = Record<string, ToolPresentation>;

/** A call after checking, with the key that names it within its request. */
export interface Call extends Omit<ToolCall, 'ui' | 'schema' | 'choices'> {
  key: string;
  schema?: JsonObject;
  /** The lists, which are checked when they are drawn. A search is not JSON, and stays with the host. */
  choices?: JsonObject;
  /** Checked when it is drawn, so that a plain card never loads the code for it. */
  ui?: Json;
}

/** A request after checking. */
export interface CheckedRequest {
  id: string;
  message?: string;
  ui?: Json;
  /** Milliseconds since the epoch. */
  expiresAt?: number;
  calls: Call[];
  /** Checked when they are drawn. */
  notes?: Json;
  /** Why the request could not be read. It then has no calls, and can only be declined. */
  problem?: LocalizedText;
  /** The backend's ids of the calls that it was about, where it could not be read. */
  callIds?: string[];
}

/** Turns `transfer_funds` or `transferFunds` into "Transfer funds". */
export function readableName(name: string): string {
  const spaced = name
    .replace(
      /(\p{Ll})(\p{Lu})(?=\p{Ll})/gu,
      (_, before: string, capital: string) => `${before} ${capital.toLowerCase()}`,
    )
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .trim();
  return spaced.replace(/^./u, (first) => first.toUpperCase()) || name;
}
