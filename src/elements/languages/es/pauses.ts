/** Spanish for pauses that cannot be answered. The translation is model-made. */
export const pauses = {
  callLeftOpen:
    'El asistente se detuvo en {name}, sin resultado. Puede que espere una respuesta que este chat no puede dar.',
  pauseUnknown:
    'El asistente espera una respuesta que este chat no puede dar ({name}), así que no se envió ninguna. {detail}',
  pausesUnnamed:
    'El asistente hizo varias preguntas que no se pueden distinguir, así que no se puede confirmar ninguna. Pídalas de una en una.',
};
