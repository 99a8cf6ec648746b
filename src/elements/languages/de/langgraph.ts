/** German for LangGraph's errors. The translation is model-made. */
export const langGraph = {
  langGraphThreadLost: 'Der Server hat diese Unterhaltung nicht mehr, daher beginnt der Assistent von vorn.',
  langGraphRunFailed: 'Der Assistent ist vor dem Abschluss auf einen Fehler gestoßen.',
  langGraphBreakpoint:
    'Der Assistent hat an einem Haltepunkt vor {name} angehalten, den dieser Chat nicht beantworten kann.',
  langGraphUnnamedPause:
    'Der Server hat dieser Frage keine ID gegeben, daher kann sie nicht sicher beantwortet werden.',
  langGraphAnswerRefused: 'Der Assistent lässt diese Auswahl nicht zu, daher wurde nichts gesendet.',
};
