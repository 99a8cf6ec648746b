/** Spanish for the list of conversations, and for other devices. The translation is model-made. */
export const history = {
  historyHeading: 'Conversaciones',
  historyLoading: 'Cargando…',
  historyEmpty: 'Sus conversaciones aparecerán aquí.',
  historyMore: 'Mostrar más',
  historyUntitled: 'Conversación sin título',
  historyWaiting: 'Necesita su aprobación',
  historyOpen: 'Abierta',
  historyDeleteLabel: 'Eliminar «{title}»',
  historyDeleteQuestion: '¿Eliminar esta conversación? No se puede deshacer.',
  historyDeleteWaiting: 'Lo que espera su aprobación no se ejecutará.',
  historyDelete: 'Eliminar',
  historyKeep: 'Conservar',
  historyDeleted: 'Se eliminó la conversación.',
  conversationNotFound: 'No se encontró esta conversación.',
  conversationBusy: 'Todavía hay algo en curso en esta conversación. Elimínela cuando termine.',
  decidedBefore: 'Esto ya se había decidido en otro lugar.',
};
