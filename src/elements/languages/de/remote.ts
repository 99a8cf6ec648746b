/** German for a server in front of someone else's agent. The translation is model-made. */
export const remote = {
  runAgentHeld:
    'Eine Aktion wartet auf Freigabe. Warten Sie die Entscheidung ab oder ziehen Sie die Aktion zurück, und senden Sie dann Ihre Nachricht.',
  runAgentBusy: 'Der Assistent arbeitet noch an dieser Unterhaltung. Versuchen Sie es gleich noch einmal.',
  runAgentFailed: 'Der Assistent war nicht erreichbar oder hat die Anfrage nicht angenommen.',
  runAgentActed:
    'Die Antwort brach ab, und der Assistent hat möglicherweise schon gehandelt. Ihre Nachricht wurde daher nicht erneut gesendet. Prüfen Sie das zuerst, und schreiben Sie dann erneut.',
  runAgentNoExplain: 'Dieser Assistent kann eine Auswahl nicht erklären. Fragen Sie ihn im Chat.',
  runHeldBack:
    'Noch nicht ausgeführt. Die Aktion wartet, bis über die anderen Aktionen dieser Anfrage entschieden ist.',
  runNeedsOther: 'Die Aktion wurde nicht ausgeführt, weil eine dafür nötige Aktion nicht freigegeben wurde.',
};
