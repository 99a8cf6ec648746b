/** French for LangGraph's errors. The translation is model-made. */
export const langGraph = {
  langGraphThreadLost: 'Le serveur n’a plus cette conversation\u00a0: l’assistant repart de zéro.',
  langGraphRunFailed: 'L’assistant a échoué avant d’avoir terminé.',
  langGraphBreakpoint:
    'L’assistant s’est arrêté à un point d’arrêt avant {name}, auquel cette conversation ne peut pas répondre.',
  langGraphUnnamedPause:
    'Le serveur n’a pas donné d’identifiant à cette question\u00a0: il est impossible d’y répondre sans risque.',
  langGraphAnswerRefused: 'L’assistant n’autorise pas ce choix\u00a0: rien n’a été envoyé.',
};
