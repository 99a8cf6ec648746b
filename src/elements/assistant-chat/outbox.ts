import type { ReactiveElement } from 'lit';
import type { ChatSession } from '../../conversation/chat-session.js';
import type { AttachedFile } from '../../model/files.js';
import { localizerFor, type LocalizedText } from '../../model/localized-text.js';
import { isOversized } from '../../model/request/limits.js';
import { localized } from '../../model/strings.js';
import type { Transport } from '../../model/transport.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { filesChunk } from '../files/chunk.js';
import type { Tray } from '../files/tray.js';
import type { LazyModules } from '../shared/lazy-modules.js';
import { strings as sharedStrings } from '../shared/strings.js';
import { transportOf } from './backend.js';
import type { ChatSettings } from './chat-settings.js';
import type { ConversationController } from './conversation-controller.js';
import { chatParts } from './chat-parts.js';
import { flag } from './flag.js';

type OutboxHost = ReactiveElement & { attachments?: string | boolean };

interface OutboxOptions {
  settings: ChatSettings;
  conversation: ConversationController;
  onProblem(note: LocalizedText): void;
  /** A message was sent, or was refused with an error in the transcript. */
  onAttempt(): void;
}

/** Checks a message and its files, from the composer or from the host, and starts its turn. */
export class Outbox {
  #tray?: Tray;
  readonly #host: OutboxHost;
  readonly #options: OutboxOptions;

  constructor(host: OutboxHost, options: OutboxOptions) {
    this.#host = host;
    this.#options = options;
  }

  /** The files that wait to be sent, where the chat takes any. */
  get tray(): Tray | undefined {
    return this.#takesFiles() ? this.#tray : undefined;
  }

  /** Loads the tray once the chat takes files. */
  prepare(modules: LazyModules): void {
    if (!this.#takesFiles()) return;
    const files = modules.use(filesChunk);
    // Files cannot be given back to the composer, so they are taken only once they can be sent.
    if (!modules.use(chatParts.runtime)) return;
    this.#tray ??=
      files &&
      new files.Tray(this.#host, {
        isEnabled: () => this.#takesFiles(),
        transport: () => this.#transport(),
        onProblem: this.#options.onProblem,
      });
  }

  /** Sends a message of the host's, once it is known who the user is. */
  sendForHost(text: string, picked: (Blob | AttachedFile)[]): Promise<void> | void {
    const start = (): Promise<void> | void =>
      picked.length
        ? this.#options.conversation.withSession((session) => this.#sendFiles(session, text, picked))
        : this.trySend(text);
    return this.#options.settings.signIn.ask()?.then((isKnown) => (isKnown ? start() : undefined)) ?? start();
  }

  /** Gives the running turn, or nothing if the text was not taken. `giveBack` gets one that fails after a wait. */
  trySend(text: string, files?: AttachedFile[], giveBack?: (text: string) => void): Promise<void> | undefined {
    const { settings, conversation, onAttempt } = this.#options;
    conversation.applySettings();
    try {
      if (typeof text !== 'string') throw new UserFacingError(localized('fieldInvalid', { field: 'text' }));
      if (isOversized(text)) throw new UserFacingError(localized('tooLarge', { field: 'text' }));
      if (!text.trim() && !files) return undefined;
      const context = settings.pageContext();
      const { dormant } = conversation;
      if (dormant) dormant.sending ??= text.trim();
      const onUnsent = (): void => {
        dormant!.sending = undefined;
        this.#host.requestUpdate();
        this.#options.onProblem(localizerFor(sharedStrings)('chunkFailed'));
        giveBack?.(text);
      };
      const send = ({ turns }: ChatSession): Promise<void> => {
        if (dormant) onAttempt();
        return turns.send(text.trim(), context, files);
      };
      return Promise.resolve(conversation.withSession(send, onUnsent));
    } catch (error) {
      void conversation.withSession(({ store }) => store.dispatch({ type: 'error', reason: textOfError(error) }));
      return undefined;
    } finally {
      onAttempt();
    }
  }

  /** Sends the message only if every file is taken, and the user is still the same. */
  async #sendFiles(session: ChatSession, text: string, picked: (Blob | AttachedFile)[]): Promise<void> {
    const { conversation } = this.#options;
    const rules = { attachments: this.#takesFiles() && this.#host.attachments, transport: () => this.#transport() };
    const { files, problems } = await (await filesChunk.load()).readFiles(picked, rules);
    for (const reason of problems) session.store.dispatch({ type: 'error', reason });
    conversation.applySettings();
    if (!problems.length && session === conversation.session) await this.trySend(text, files);
  }

  #takesFiles(): boolean {
    return flag.fromAttribute(String(this.#host.attachments ?? false));
  }

  async #transport(): Promise<Transport> {
    const { settings } = this.#options;
    await settings.signIn.ask();
    return transportOf(settings);
  }
}
