import { createContext } from '@lit/context';
import type { CardState } from '../conversation/state/card-state.js';
import type { Intent } from '../conversation/state/card-reducer.js';
import type { ConfirmationSummary } from '../conversation/state/summaries.js';
import type { InheritedSettings } from './shared/localization.js';

/** @internal What ties a card to its state, in a chat or alone. */
export interface CardLink extends InheritedSettings {
  /** Differs between any two cards that one element may show. */
  id: string;
  confirmation: CardState;
  /** A turn is running, so nothing can be confirmed yet. */
  busy?: boolean;
  /** A call can be stopped, and a lost decision sent again. */
  live?: boolean;
  /** In a chat, what a receipt can offer depends on these. */
  chat?: {
    /** The backend's record can be checked. */
    onRecord: boolean;
    /** There is a message to send again. */
    hasMessage: boolean;
    /** Calls may have run since that message. */
    hasRunCalls: boolean;
    /** The keys of the calls whose result the host draws. */
    hostResults: string[];
  };
  /** What stands inside the card's border, above and below its calls. */
  frame?: { top: unknown; bottom: unknown };
  /** What the host gave, unchecked, and so with its searches for choices. */
  given(): { catalog?: unknown; request?: unknown };
  /** If the intent makes a decision, `card` fires the event for it. */
  act(intent: Intent, card?: Element): void;
}

/** What `<assistant-chat>` gives to the elements inside it: a read-only view, and intents on the pending card. */
export interface ConfirmationContext extends Readonly<ConfirmationSummary> {
  /** Ticks or unticks a call. */
  select(key: string, selected: boolean): void;
  /** Confirms the ticked calls. Before your element calls this, it must show the calls and validate their arguments. */
  confirm(): void;
  /** Declines all calls. */
  cancel(reason?: string): void;
  /** @internal */
  link?: CardLink;
  /** @internal Says that a host's own card shows the pending request. The returned function takes that back. */
  showElsewhere(): () => void;
}

/** The Lit context that `<assistant-chat>` provides. */
export const confirmationContext = createContext<ConfirmationContext>(Symbol.for('tool-confirmation.context'));
