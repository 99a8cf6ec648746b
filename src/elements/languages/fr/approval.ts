/** French for a call that needs a second approver. The translation is model-made. */
export const approval = {
  statusAwaiting: 'En attente d’approbation',
  statusWithdrawn: 'Retirée',
  awaitingRoles: 'L’action n’a pas encore été exécutée. Elle attend l’approbation de : {roles}',
  awaitingAnyone: 'L’action n’a pas encore été exécutée. Elle attend l’approbation d’une autre personne.',
  awaitingUntil: 'Expiration : {time}',
  approvedBy: 'Approuvée par {name}',
  declinedBy: 'Refusée par {name}',
  declinedByBecause: 'Refusée par {name} : {reason}',
  approvalExpired: 'Personne ne l’a approuvée à temps, elle n’a donc pas été exécutée.',
  approvalWithdrawn: 'Elle a été retirée avant toute approbation et n’a pas été exécutée.',
  approvalUpdate: 'Mise à jour : {title}',
  withdraw: 'Retirer',
  withdrawing: 'Retrait en cours…',
  withdrawFailed: 'Elle n’a peut-être pas été retirée. Réessayez.',
  serverAwaiting: 'L’action n’a pas encore été exécutée. Elle attend l’approbation de : {roles}.',
  runNeedsAwaiting: 'Ignorée, car « {name} » attend une approbation. Redemandez après son exécution.',
  runApproveFirst: 'Cette action nécessite « {name} », qui attend aussi une approbation. Il faut d’abord en décider.',
  runNoApprovers: 'Cette action doit être approuvée par une deuxième personne, qui ne peut pas être sollicitée d’ici.',
  runApprovalInPlan:
    'Cette action doit être approuvée par une deuxième personne et ne peut donc pas être une étape d’un plan. Demandez-la séparément.',
  runApprovalSecret:
    'Cette action doit être approuvée par une deuxième personne, et votre saisie dans un champ masqué ne peut pas être conservée jusque-là.',
  runAskedAfterApproval:
    'L’outil s’est arrêté sur une question. Une fois la réponse donnée dans le chat, l’action doit être approuvée à nouveau. Si aucune question n’apparaît, redemandez l’action.',
  runLeftOpenAfterApproval:
    'L’outil avait une question qui ne peut pas être posée après l’approbation, et a peut-être continué malgré tout.',
};
