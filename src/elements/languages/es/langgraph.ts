/** Spanish for LangGraph's errors. The translation is model-made. */
export const langGraph = {
  langGraphThreadLost: 'El servidor ya no tiene esta conversación, así que el asistente empieza de nuevo.',
  langGraphRunFailed: 'El asistente falló antes de terminar.',
  langGraphBreakpoint:
    'El asistente se detuvo en un punto de interrupción antes de {name}, al que este chat no puede responder.',
  langGraphUnnamedPause:
    'El servidor no dio un identificador a esta pregunta, así que no se puede responder de forma segura.',
  langGraphAnswerRefused: 'El asistente no permite esta opción, así que no se envió nada.',
};
