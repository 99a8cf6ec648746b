/** French for pauses that cannot be answered. The translation is model-made. */
export const pauses = {
  callLeftOpen:
    'L’assistant s’est arrêté à {name}, sans résultat. Il attend peut-être une réponse que cette conversation ne peut pas donner.',
  pauseUnknown:
    'L’assistant attend une réponse que cette conversation ne peut pas donner ({name}), aucune n’a donc été envoyée. {detail}',
  pausesUnnamed:
    'L’assistant a posé plusieurs questions impossibles à distinguer, aucune ne peut donc être confirmée. Demandez-les une par une.',
};
