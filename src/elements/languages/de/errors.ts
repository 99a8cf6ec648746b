/** German for what went wrong. The translation is model-made. */
export const errors = {
  // Errors in a request or a setting
  settingMissing: 'Das Attribut {field} fehlt.',
  optionMissing: 'Der Assistent ist nicht eingerichtet: {option} fehlt.',
  notJson:
    '{field} ist kein gültiges JSON: unerwartetes {found} in Zeile {line}, Spalte {column}. Erwartet: {expected}.',
  jsonEndsEarly: '{field} ist kein gültiges JSON: Es endet zu früh. Erwartet: {expected}.',
  jsonKeyTwice: '{field} enthält „{key}“ zweimal, mit verschiedenen Werten, in Zeile {line}.',
  notJsonValue: '{field} lässt sich nicht als JSON darstellen ({found}).',
  tooDeep: '{field} ist mehr als {limit} Ebenen tief verschachtelt.',
  tooLarge: '{field} überschreitet die Grenze von 8 MiB.',
  tooManyCalls: 'Die Anfrage hat {count} Aufrufe. Erlaubt sind {limit}.',
  fieldMissing: '{field} fehlt.',
  fieldType: '{field} hat einen falschen Wert. Erwartet: {expected}. Gefunden: {found}.',
  fieldInvalid: '{field} ist ungültig.',
  badTime: '{field} muss ein Datum mit Uhrzeit und Zeitzone sein, etwa 2030-01-31T12:00:00Z.',
  sameCallId: 'Zwei Aufrufe haben die ID „{id}“.',
  unknownDependency: '{key} hängt von „{other}“ ab, das in der Anfrage fehlt.',
  dependencyCycle: 'dependsOn bildet einen Kreis: {path}.',
  catalogBlank: 'Das Skript mit dem Katalog ist leer. Schreiben Sie JSON hinein oder entfernen Sie es.',
  catalogTwice: 'Der Katalog steht in mehreren Skripten. Fassen Sie sie zu einem zusammen.',
  catalogWrapped:
    '{field} steht an der falschen Stelle. Ein Katalog hat auf oberster Ebene die Namen der Tools: {"pay": {"blocked": true}}.',
  catalogLooseRule:
    '{field} steht an der falschen Stelle. Eine Regel gehört direkt unter den Namen eines Tools: {"pay": {"blocked": true}}.',
  catalogMisspelt: '{field} ist keine Regel. Meinten Sie „{word}“?',

  // Errors of a backend
  transportFailed: 'Der Code für dieses Backend konnte nicht geladen werden. Prüfen Sie Ihre Verbindung.',
  headersFailed: 'Die Anfrage wurde nicht gesendet, weil ihre Header nicht erstellt werden konnten. {detail}',
  headerInvalid: 'Der Header „{name}“ hat einen Namen oder Wert, den HTTP nicht erlaubt.',
  httpUnreachable:
    'Der Server ist nicht erreichbar. Vielleicht ist das Netz gestört oder eine neue Anmeldung nötig, oder er lässt diese Website nicht zu (CORS).',
  httpSignIn:
    'Sie sind nicht angemeldet, oder Ihre Sitzung ist abgelaufen. Melden Sie sich an und versuchen Sie es erneut.',
  httpRedirected: 'Die Anfrage wurde auf eine Webseite umgeleitet. Möglicherweise müssen Sie sich neu anmelden.',
  httpUnauthorized: 'Sie sind nicht angemeldet, oder Ihre Sitzung ist abgelaufen (HTTP 401). {detail}',
  httpForbidden: 'Ihnen fehlt die Berechtigung (HTTP 403). {detail}',
  httpNotFound: 'Der Assistent wurde unter dieser Adresse nicht gefunden (HTTP 404). {detail}',
  httpRateLimited: 'Zu viele Anfragen (HTTP 429). Warten Sie kurz und versuchen Sie es erneut. {detail}',
  httpRefused: 'Der Server hat die Anfrage abgelehnt (HTTP {status}). {detail}',
  httpFailed: 'Auf dem Server ist ein Fehler aufgetreten (HTTP {status}). {detail}',
  streamMissing: 'Der Server hat keine Antwort gesendet, die dieses Protokoll kennt. {detail}',
  streamCut: 'Die Verbindung brach ab, bevor die Antwort vollständig war.',
  streamBadField: 'Der Server hat ein fehlerhaftes Ereignis {event} gesendet: {field} muss Text sein.',
  backendError: 'Der Assistent meldet einen Fehler: {detail}',
  backendStopped: 'Der Server hat abgebrochen, bevor die Antwort vollständig war.',
  backendSilent: 'Der Server hat {seconds} Sekunden lang nichts gesendet.',
  callFailed: '{name} ist fehlgeschlagen.',
  noAnswer: 'Der Assistent hat keine Antwort gegeben.',
  notRunYet: 'Dies wurde nicht ausgeführt. Es wartet noch auf Ihre Entscheidung.',
  stillUnknown: 'Der Server kennt das Ergebnis noch nicht.',
  noResult: 'Der Server hat seine Antwort beendet, ohne ein Ergebnis zu melden.',
  pageLeft: 'Die Seite wurde geschlossen oder neu geladen, bevor das Ergebnis kam.',
  turnStopped: 'Sie haben das Warten beendet, bevor das Ergebnis kam.',
  requestClosed: 'Diese Anfrage ist nicht mehr offen, daher wurde nichts gesendet. Fragen Sie den Assistenten erneut.',
  conversationGone:
    'Es wurde nichts ausgeführt. Jene Unterhaltung wurde gelöscht oder gehört zu einer anderen Anmeldung.',
  callCutShort:
    'Der Aufruf von {name} ist möglicherweise unvollständig und kann daher nicht bestätigt werden. Fragen Sie den Assistenten erneut.',
  callsShareId:
    'Der Server hat mehreren Aufrufen dieselbe ID gegeben, daher lassen sie sich weder unterscheiden noch bestätigen. Aufrufe, die keine Bestätigung brauchen, wurden möglicherweise ausgeführt. Fordern Sie sie einzeln an.',
  secretAskedAgain:
    'Der Server fragt erneut wegen {name} nach, doch der geheime Wert, den Sie eingegeben haben, wird nicht gespeichert. Fragen Sie den Assistenten erneut.',
  emissaryRefused: '{detail}',
  emissaryUnavailable: '{detail}. Verfügbare Tools: {tools}.',
  emissaryToolNames: 'Der Assistent bat um Bestätigung, doch seine Tools sind keine Liste eindeutiger Namen.',
  aiSdkUnknownCall: 'Der Server bat um Zustimmung zum Aufruf „{id}“, hat ihn aber nie beschrieben.',
  aiSdkNoSuchTool:
    'Der Assistent wartet darauf, dass diese Seite {name} ausführt, doch die Seite hat kein solches Tool.',
  adkSessionLost: 'Der Server hat diese Unterhaltung nicht mehr, daher beginnt der Assistent von vorn.',
  adkUnsupportedPause: 'Der Assistent wartet auf {name}, worauf dieser Chat nicht antworten kann.',
  adkNeedsSignIn:
    'Der Assistent wartet darauf, dass Sie sich bei einem anderen Dienst anmelden ({name}). Das ist in diesem Chat nicht möglich.',
  adkWentOn:
    'Spätere Schritte des Assistenten sind weitergelaufen, ohne auf Ihre Entscheidung zu warten. Was sie sagen, bedeutet nicht, dass der Aufruf ausgeführt wurde.',
  adkCodeFailed: 'Der Code, den der Assistent ausgeführt hat, ist fehlgeschlagen oder hat zu lange gedauert.',
  adkEmptyAnswer:
    '{name} hat eine leere Antwort gegeben. Falls es ein Agent ist, wartet vielleicht eines seiner Tools auf eine Bestätigung, die ADK nicht an diesen Chat weitergibt.',

  // Answers that are not whole
  endedAtLimit: 'Die Antwort hat die Längengrenze des Modells erreicht und ist daher unvollständig.',
  endedByFilter: 'Der Inhaltsfilter des Modells hat die Antwort gestoppt. Sie ist daher unvollständig.',
  endedAtStepLimit: 'Der Assistent hat seine Höchstzahl an Schritten erreicht, bevor er fertig war.',
  endedEarly: 'Die Antwort ist möglicherweise unvollständig. Das Modell nennt diesen Grund für das Ende: {reason}.',
  modelLength:
    'Diese Antwort hat ihre Längengrenze erreicht und wurde abgeschnitten. Falls sie Aktionen vorbereitet hat, wurde keine davon ausgeführt.',
  modelRefused:
    'Der Assistent hat es abgelehnt, diese Antwort zu Ende zu führen. Falls er dabei Aktionen vorbereitet hat, wurde keine davon ausgeführt.',
  modelCutOff: 'Diese Antwort endete vorzeitig. Falls sie Aktionen vorbereitet hat, wurde keine davon ausgeführt.',
  modelEmpty: 'Der Assistent hat keine Antwort gegeben.',
  modelTimeout: 'Der Assistent hat zu lange für die Antwort gebraucht.',
  modelBusy:
    'Der Assistent ist ausgelastet oder hat sein Nutzungslimit erreicht. Warten Sie eine Weile und versuchen Sie es dann erneut.',
  modelContextFull: 'Diese Unterhaltung ist zu lang für den Assistenten. Beginnen Sie eine neue Unterhaltung.',

  // Errors of tools that run in the page
  runUnknownTool: 'Es gibt kein Tool namens „{name}“.',
  runBadArgument: '{field}: {cause}',
  runArgumentsUnreadable: 'Die Argumente, die der Assistent geschrieben hat, konnten nicht gelesen werden.',
  runArgumentsNotObject: 'Die Argumente müssen ein Objekt sein.',
  runDenied: 'Diese Aktion ist nicht erlaubt.',
  runBlocked: 'Diese Aktion ist gesperrt.',
  runBlockedBecause: 'Diese Aktion ist gesperrt: {cause}',
  runUnchecked: 'Es konnte nicht geprüft werden.',
  runSecretNeeded: '{field} ist verborgen und wurde nicht gespeichert. Geben Sie den Wert erneut ein.',
  runLocked: '{field} kann nicht geändert werden.',
  runBadPayload: '{field} ist nicht von der verlangten Art.',
  runUnknownRequest: 'Diese Anfrage ist nicht bekannt, daher wurde nichts ausgeführt. Fragen Sie erneut.',
  runUnanswered: 'Die Entscheidung lässt „{id}“ aus. Beantworten Sie jeden Aufruf der Anfrage.',
  runIdReused:
    'Das Backend hat die Aufruf-ID „{id}“ ein zweites Mal verwendet. Dieser Aufruf wurde daher nicht ausgeführt.',
  runIdTaken: 'Der Aufruf „{id}“ ist bereits mit einem anderen Tool oder anderen Argumenten erfasst.',
  runRecordGone: 'Der Eintrag zu diesem Aufruf wurde gelöscht.',
  runOvertaken: 'Diese Unterhaltung wurde anderswo fortgesetzt, daher wurde diese Antwort nicht beendet.',
  runBusy: 'Diese Unterhaltung wurde anderswo fortgesetzt. Senden Sie Ihre Nachricht erneut.',
  runTooManySteps: 'Der Assistent hat nach {limit} Schritten aufgehört, ohne fertig zu werden.',
  runTooManyCalls: 'Der Assistent hat mehr als {limit} Aufrufe auf einmal vorgeschlagen. Keiner wurde ausgeführt.',
  runCannotResume: 'Dieser Server kann das Ergebnis eines Tools der Seite nicht annehmen.',
};
