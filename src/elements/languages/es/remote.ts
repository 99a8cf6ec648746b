/** Spanish for a server in front of someone else's agent. The translation is model-made. */
export const remote = {
  runAgentHeld:
    'Una acción está pendiente de aprobación. Espere la decisión o retire la acción, y luego envíe su mensaje.',
  runAgentBusy: 'El asistente sigue trabajando en esta conversación. Vuelva a intentarlo en un momento.',
  runAgentFailed: 'No se pudo contactar con el asistente, o este no aceptó la solicitud.',
  runAgentActed:
    'La respuesta se interrumpió y puede que el asistente ya haya actuado, así que su mensaje no se volvió a enviar. Compruébelo primero y luego vuelva a escribir.',
  runAgentNoExplain: 'Este asistente no puede explicar una selección. Pregúntele en el chat.',
  runHeldBack: 'Aún no se ha ejecutado. Espera a que se decidan las demás acciones de esta solicitud.',
  runNeedsOther: 'No se ejecutó porque no se aprobó una acción que necesita.',
};
