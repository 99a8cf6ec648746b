import type { ReactiveControllerHost } from 'lit';

/** A host's values that wait for the code that checks them. Confirm would send the ones before them. */
export const valuesUnderway = {
  count: 0,
  /** The cards that wait for a decision, which show this on their button. */
  cards: new Set<ReactiveControllerHost>(),
  add(change: number): void {
    this.count += change;
    for (const card of this.cards) card.requestUpdate();
  },
};
