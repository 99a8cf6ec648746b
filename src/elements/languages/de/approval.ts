/** German for a call that needs a second approver. The translation is model-made. */
export const approval = {
  statusAwaiting: 'Wartet auf Freigabe',
  statusWithdrawn: 'Zurückgezogen',
  awaitingRoles: 'Dies wurde noch nicht ausgeführt. Es wartet auf die Freigabe durch: {roles}',
  awaitingAnyone: 'Dies wurde noch nicht ausgeführt. Es wartet auf die Freigabe durch eine andere Person.',
  awaitingUntil: 'Läuft ab: {time}',
  approvedBy: 'Freigegeben von {name}',
  declinedBy: 'Abgelehnt von {name}',
  declinedByBecause: 'Abgelehnt von {name}: {reason}',
  approvalExpired: 'Niemand hat dies rechtzeitig freigegeben, daher wurde es nicht ausgeführt.',
  approvalWithdrawn: 'Es wurde vor der Freigabe zurückgezogen und nicht ausgeführt.',
  approvalUpdate: 'Neuer Stand: {title}',
  withdraw: 'Zurückziehen',
  withdrawing: 'Wird zurückgezogen …',
  withdrawFailed: 'Es wurde möglicherweise nicht zurückgezogen. Versuchen Sie es erneut.',
  serverAwaiting: 'Dies wurde noch nicht ausgeführt. Es wartet auf die Freigabe durch: {roles}.',
  runNeedsAwaiting: 'Übersprungen, weil „{name}“ auf Freigabe wartet. Fragen Sie erneut, sobald es ausgeführt wurde.',
  runApproveFirst: 'Dies benötigt „{name}“, das ebenfalls auf Freigabe wartet. Darüber muss zuerst entschieden werden.',
  runNoApprovers: 'Dies muss eine zweite Person freigeben, die von hier aus nicht gefragt werden kann.',
  runApprovalInPlan:
    'Dies muss eine zweite Person freigeben, daher kann es kein Schritt eines Plans sein. Fragen Sie einzeln danach.',
  runApprovalSecret:
    'Dies muss eine zweite Person freigeben, und Ihre Eingabe in einem verborgenen Feld kann nicht so lange aufbewahrt werden.',
  runAskedAfterApproval:
    'Das Werkzeug hielt bei einer Frage an. Sobald sie im Chat beantwortet ist, braucht die Aktion eine neue Freigabe. Falls keine Frage erscheint, fordern Sie die Aktion erneut an.',
  runLeftOpenAfterApproval:
    'Das Werkzeug hatte eine Frage, die nach der Freigabe nicht gestellt werden kann, und hat möglicherweise trotzdem weitergemacht.',
};
