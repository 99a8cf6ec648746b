import { property } from 'lit/decorators.js';
import type { Tool } from '../../assistant/tools/tool.js';
import type { Catalog } from '../../model/request/request.js';
import type { ChatMessage, Transport } from '../../model/transport.js';
import type { Protocol } from '../../transports/registry.js';
import { WidgetElement } from '../shared/widget-element.js';
import { flag } from './flag.js';

type HeaderMap = Record<string, string>;

/** The attributes and properties by which a page sets up `<assistant-chat>`. `ChatSettings` checks them. */
export abstract class ConfigurableChat extends WidgetElement {
  /** The backend's protocol. The default is `ag-ui`. */
  @property() protocol?: Protocol;

  /** The route for `ag-ui` and `ai-sdk`, or the server's base URL for `adk`, `emissary` and `langgraph`. */
  @property() endpoint?: string;

  /** The name of the ADK app or the LangGraph graph, or the id of the Emissary or LangGraph assistant. */
  @property({ attribute: 'assistant-id' }) assistantId?: string;

  /** The id of the signed-in user. Each id has its own stored conversation, and ADK gets it as the user id. */
  @property({ attribute: 'user-id' }) userId?: string;

  /** The user's e-mail address, which is sent to Emissary. */
  @property({ attribute: 'user-email' }) userEmail?: string;

  /** Headers for each request: an object, JSON as an attribute, or a function that is called each time. */
  @property() headers?: HeaderMap | string | (() => HeaderMap | Promise<HeaderMap>);

  /** A route of your site that gives `{token}`, which is sent as a bearer token. Each `sub` has its own conversation. */
  @property({ attribute: 'token-url' }) tokenUrl?: string;

  /** Whether requests carry cookies, as for `fetch`. */
  @property() credentials?: RequestCredentials;

  /** A transport to use in place of `protocol` and `endpoint`. */
  @property({ attribute: false }) transport?: Transport;

  /** Your own titles, risks, schemas and card content, by tool name. An object, or JSON in the attribute or a child script. */
  @property() catalog?: Catalog | string;

  /** Set this only if your backend runs the arguments as the user edited them. */
  @property({ attribute: 'backend-accepts-edits', converter: flag }) backendAcceptsEdits = false;

  /** Tools that run in the page. */
  @property({ attribute: false }) pageTools?: readonly Tool[];

  /** What the user has selected in your page: JSON, or a function that returns it. A copy is sent with each message. */
  @property({ attribute: 'page-context' }) pageContext?: unknown;

  /** Shows which providers the assistant has, from `GET {endpoint}/providers` or the transport's `providers`. */
  @property({ attribute: 'show-providers', converter: flag }) showProviders = false;

  /** Lets the user attach files. It is an `accept` list; empty, or `true`, means images and PDF. */
  @property() attachments?: string | boolean;

  /** Shows thumbs on each answer. */
  @property({ converter: flag }) feedback = false;

  /** Adds a list of the user's conversations. A chat with nothing stored opens the latest in which a card waits. */
  @property({ converter: flag }) history = false;

  /** Messages to show when nothing is stored. */
  @property({ attribute: 'initial-messages' }) initialMessages?: readonly ChatMessage[] | string;

  /** Where the conversation is kept. The default is `session`. */
  @property() persist?: 'session' | 'local' | 'none';

  /** How many seconds the chat waits for a silent backend before it gives up. The default is 120. */
  @property({ attribute: 'silence-timeout' }) silenceTimeout?: number | string;

  /** `launcher` puts the chat behind a floating button. The default is `inline`. */
  @property({ reflect: true }) mode?: 'inline' | 'launcher';

  /** Whether the launcher's panel is open. */
  @property({ converter: flag, type: Boolean, reflect: true }) open = false;

  /** The text at the top. */
  @property() heading?: string;

  /** What an empty chat says. It is not sent to the backend. */
  @property() greeting?: string;

  /** Prompts that an empty chat offers: a list, or as an attribute JSON or text separated by `|` or line breaks. */
  @property() suggestions?: readonly string[] | string;

  /** Logs each change of state to the console, and names what is misspelt in the catalog and in each request. */
  @property({ converter: flag }) debug = false;
}
