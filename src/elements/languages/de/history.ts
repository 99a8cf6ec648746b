/** German for the list of conversations, and for other devices. The translation is model-made. */
export const history = {
  historyHeading: 'Unterhaltungen',
  historyLoading: 'Wird geladen…',
  historyEmpty: 'Hier erscheinen Ihre Unterhaltungen.',
  historyMore: 'Mehr anzeigen',
  historyUntitled: 'Unterhaltung ohne Titel',
  historyWaiting: 'Braucht Ihre Zustimmung',
  historyOpen: 'Geöffnet',
  historyDeleteLabel: '„{title}“ löschen',
  historyDeleteQuestion: 'Diese Unterhaltung löschen? Das lässt sich nicht rückgängig machen.',
  historyDeleteWaiting: 'Was auf Ihre Zustimmung wartet, wird nicht ausgeführt.',
  historyDelete: 'Löschen',
  historyKeep: 'Behalten',
  historyDeleted: 'Die Unterhaltung wurde gelöscht.',
  conversationNotFound: 'Diese Unterhaltung wurde nicht gefunden.',
  conversationBusy: 'In dieser Unterhaltung läuft noch etwas. Löschen Sie sie, sobald das beendet ist.',
  decidedBefore: 'Dies war bereits an anderer Stelle entschieden worden.',
};
