/** Spanish for a call that needs a second approver. The translation is model-made. */
export const approval = {
  statusAwaiting: 'Pendiente de aprobación',
  statusWithdrawn: 'Retirada',
  awaitingRoles: 'Aún no se ha ejecutado. Espera la aprobación de: {roles}',
  awaitingAnyone: 'Aún no se ha ejecutado. Espera la aprobación de otra persona.',
  awaitingUntil: 'Caduca: {time}',
  approvedBy: 'Aprobada por {name}',
  declinedBy: 'Rechazada por {name}',
  declinedByBecause: 'Rechazada por {name}: {reason}',
  approvalExpired: 'Nadie la aprobó a tiempo, así que no se ejecutó.',
  approvalWithdrawn: 'Se retiró antes de que alguien la aprobara y no se ejecutó.',
  approvalUpdate: 'Novedad: {title}',
  withdraw: 'Retirar',
  withdrawing: 'Retirando…',
  withdrawFailed: 'Puede que no se haya retirado. Vuelve a intentarlo.',
  serverAwaiting: 'Aún no se ha ejecutado. Espera la aprobación de: {roles}.',
  runNeedsAwaiting:
    'Se omitió porque «{name}» está pendiente de aprobación. Vuelve a pedirlo cuando se haya ejecutado.',
  runApproveFirst: 'Necesita «{name}», que también está pendiente de aprobación. Hay que decidir eso primero.',
  runNoApprovers: 'Necesita la aprobación de una segunda persona, a la que no se puede consultar desde aquí.',
  runApprovalInPlan:
    'Necesita la aprobación de una segunda persona, así que no puede ser un paso de un plan. Pídelo por separado.',
  runApprovalSecret:
    'Necesita la aprobación de una segunda persona, y lo que escribiste en un campo oculto no se puede conservar hasta entonces.',
  runAskedAfterApproval:
    'La herramienta se detuvo en una pregunta. Una vez respondida en el chat, la acción necesita una nueva aprobación. Si no aparece ninguna pregunta, solicite la acción de nuevo.',
  runLeftOpenAfterApproval:
    'La herramienta tenía una pregunta que no se puede hacer tras la aprobación, y puede que haya continuado de todos modos.',
};
