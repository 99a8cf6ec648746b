/** German for pauses that cannot be answered. The translation is model-made. */
export const pauses = {
  callLeftOpen:
    'Der Assistent hat bei {name} ohne Ergebnis angehalten. Möglicherweise wartet er auf eine Antwort, die dieser Chat nicht geben kann.',
  pauseUnknown:
    'Der Assistent wartet auf eine Antwort, die dieser Chat nicht geben kann ({name}), daher wurde keine gesendet. {detail}',
  pausesUnnamed:
    'Der Assistent hat mehrere Fragen gestellt, die sich nicht unterscheiden lassen, daher kann keine bestätigt werden. Fordern Sie sie einzeln an.',
};
