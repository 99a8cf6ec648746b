/** French for a server in front of someone else's agent. The translation is model-made. */
export const remote = {
  runAgentHeld:
    'Une action attend une approbation. Attendez la décision ou retirez l’action, puis envoyez votre message.',
  runAgentBusy: 'L’assistant travaille encore sur cette conversation. Réessayez dans un instant.',
  runAgentFailed: 'L’assistant est injoignable ou n’a pas accepté la demande.',
  runAgentActed:
    'La réponse s’est interrompue et l’assistant a peut-être déjà agi. Votre message n’a donc pas été renvoyé. Vérifiez d’abord, puis écrivez à nouveau.',
  runAgentNoExplain: 'Cet assistant ne peut pas expliquer une sélection. Posez-lui la question dans la discussion.',
  runHeldBack: 'L’action n’a pas encore été exécutée. Elle attend la décision sur les autres actions de cette demande.',
  runNeedsOther: 'L’action n’a pas été exécutée, car une action dont elle dépend n’a pas été approuvée.',
};
