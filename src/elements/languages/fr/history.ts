/** French for the list of conversations, and for other devices. The translation is model-made. */
export const history = {
  historyHeading: 'Conversations',
  historyLoading: 'Chargement…',
  historyEmpty: 'Vos conversations apparaîtront ici.',
  historyMore: 'Afficher plus',
  historyUntitled: 'Conversation sans titre',
  historyWaiting: 'Attend votre accord',
  historyOpen: 'Ouverte',
  historyDeleteLabel: 'Supprimer « {title} »',
  historyDeleteQuestion: 'Supprimer cette conversation ? Cette action est irréversible.',
  historyDeleteWaiting: 'Ce qui attend votre accord ne sera pas exécuté.',
  historyDelete: 'Supprimer',
  historyKeep: 'Conserver',
  historyDeleted: 'La conversation a été supprimée.',
  conversationNotFound: 'Cette conversation est introuvable.',
  conversationBusy:
    'Une opération est encore en cours dans cette conversation. Supprimez-la une fois celle-ci terminée.',
  decidedBefore: 'La décision avait déjà été prise ailleurs.',
};
