/** French for what went wrong. The translation is model-made. */
export const errors = {
  // Errors in a request or a setting
  settingMissing: 'L’attribut {field} est manquant.',
  optionMissing: 'L’assistant n’est pas configuré\u00a0: il manque {option}.',
  notJson:
    '{field} n’est pas du JSON valide\u00a0: {found} inattendu à la ligne {line}, colonne {column}. Attendu\u00a0: {expected}.',
  jsonEndsEarly: '{field} n’est pas du JSON valide\u00a0: il se termine trop tôt. Attendu\u00a0: {expected}.',
  jsonKeyTwice: '{field} contient deux fois «\u00a0{key}\u00a0», avec des valeurs différentes, à la ligne {line}.',
  notJsonValue: '{field} ne peut pas être représenté en JSON ({found}).',
  tooDeep: '{field} est imbriqué sur plus de {limit} niveaux.',
  tooLarge: '{field} dépasse la limite de 8 Mio.',
  tooManyCalls: 'La demande contient {count} appels. La limite est de {limit}.',
  fieldMissing: 'Il manque {field}.',
  fieldType: '{field} a une valeur incorrecte. Attendu\u00a0: {expected}. Reçu\u00a0: {found}.',
  fieldInvalid: '{field} n’est pas valide.',
  badTime: '{field} doit être une date avec heure et fuseau, par exemple 2030-01-31T12:00:00Z.',
  sameCallId: 'Deux appels ont l’identifiant «\u00a0{id}\u00a0».',
  unknownDependency: '{key} dépend de «\u00a0{other}\u00a0», qui ne figure pas dans la demande.',
  dependencyCycle: 'dependsOn forme une boucle\u00a0: {path}.',
  catalogBlank: 'Le script qui contient le catalogue est vide. Écrivez-y du JSON ou supprimez-le.',
  catalogTwice: 'Le catalogue figure dans plusieurs scripts. Réunissez-les en un seul.',
  catalogWrapped:
    '{field} n’est pas au bon endroit. Un catalogue a les noms des outils à son premier niveau\u00a0: {"pay": {"blocked": true}}.',
  catalogLooseRule:
    '{field} n’est pas au bon endroit. Une règle se place juste sous le nom d’un outil\u00a0: {"pay": {"blocked": true}}.',
  catalogMisspelt: '{field} n’est pas une règle. Vouliez-vous dire «\u00a0{word}\u00a0»\u00a0?',

  // Errors of a backend
  transportFailed: 'Le code de connexion à ce serveur n’a pas pu être chargé. Vérifiez votre connexion.',
  headersFailed: 'La requête n’a pas été envoyée, car ses en-têtes n’ont pas pu être créés. {detail}',
  headerInvalid: 'L’en-tête «\u00a0{name}\u00a0» a un nom ou une valeur que HTTP n’autorise pas.',
  httpUnreachable:
    'Le serveur est injoignable. Il se peut que le réseau soit coupé, que vous deviez vous reconnecter ou que le serveur n’autorise pas ce site (CORS).',
  httpSignIn: 'Votre session n’est pas ouverte ou a expiré. Connectez-vous, puis réessayez.',
  httpRedirected: 'La requête a été redirigée vers une page web. Vous devez peut-être vous reconnecter.',
  httpUnauthorized: 'Votre session n’est pas ouverte ou a expiré (HTTP 401). {detail}',
  httpForbidden: 'Vous n’avez pas l’autorisation nécessaire (HTTP 403). {detail}',
  httpNotFound: 'L’assistant est introuvable à cette adresse (HTTP 404). {detail}',
  httpRateLimited: 'Trop de requêtes (HTTP 429). Patientez un instant, puis réessayez. {detail}',
  httpRefused: 'Le serveur a refusé la requête (HTTP {status}). {detail}',
  httpFailed: 'Le serveur a rencontré une erreur (HTTP {status}). {detail}',
  streamMissing: 'Le serveur n’a envoyé aucune réponse reconnue par ce protocole. {detail}',
  streamCut: 'La connexion a été perdue avant la fin de la réponse.',
  streamBadField: 'Le serveur a envoyé un événement {event} mal formé\u00a0: {field} doit être du texte.',
  backendError: 'L’assistant a signalé une erreur\u00a0: {detail}',
  backendStopped: 'Le serveur s’est arrêté avant la fin de la réponse.',
  backendSilent: 'Le serveur n’a rien envoyé pendant {seconds} secondes.',
  callFailed: '{name} a échoué.',
  noAnswer: 'L’assistant n’a donné aucune réponse.',
  notRunYet: 'Cette action n’a pas été exécutée. Elle attend toujours votre décision.',
  stillUnknown: 'Le serveur ne connaît pas encore le résultat.',
  noResult: 'Le serveur a terminé sa réponse sans indiquer de résultat.',
  pageLeft: 'La page a été fermée ou rechargée avant l’arrivée du résultat.',
  turnStopped: 'Vous avez cessé d’attendre avant l’arrivée du résultat.',
  requestClosed: 'Cette demande n’est plus ouverte\u00a0: rien n’a été envoyé. Redemandez à l’assistant.',
  conversationGone: 'Rien n’a été exécuté. Cette conversation a été supprimée ou appartient à un autre compte.',
  callCutShort:
    'L’appel à {name} a peut-être été tronqué\u00a0: il ne peut pas être confirmé. Redemandez à l’assistant.',
  callsShareId:
    'Le serveur a donné le même identifiant à plusieurs appels\u00a0: ils ne peuvent être ni distingués ni confirmés. Ceux qui ne nécessitent pas de confirmation ont peut-être été exécutés. Demandez-les un par un.',
  secretAskedAgain:
    'Le serveur vous interroge à nouveau sur {name}, mais la valeur secrète que vous avez saisie n’est pas conservée. Redemandez à l’assistant.',
  emissaryRefused: '{detail}',
  emissaryUnavailable: '{detail}. Outils disponibles\u00a0: {tools}.',
  emissaryToolNames:
    'L’assistant a demandé une confirmation, mais ses outils ne forment pas une liste de noms distincts.',
  aiSdkUnknownCall: 'Le serveur a demandé d’approuver l’appel «\u00a0{id}\u00a0» sans jamais le décrire.',
  aiSdkNoSuchTool: 'L’assistant attend que cette page exécute {name}, mais elle n’a pas cet outil.',
  adkSessionLost: 'Le serveur n’a plus cette conversation\u00a0: l’assistant repart de zéro.',
  adkUnsupportedPause: 'L’assistant attend {name}, ce à quoi ce chat ne peut pas répondre.',
  adkNeedsSignIn:
    'L’assistant attend que vous vous connectiez à un autre service ({name}), ce que ce chat ne permet pas.',
  adkWentOn:
    'Les étapes suivantes de l’assistant ont continué sans attendre votre décision. Ce qu’elles disent ne signifie pas que l’appel a été exécuté.',
  adkCodeFailed: 'Le code exécuté par l’assistant a échoué ou a pris trop de temps.',
  adkEmptyAnswer:
    '{name} a donné une réponse vide. S’il s’agit d’un agent, l’un de ses outils attend peut-être une confirmation qu’ADK ne transmet pas à ce chat.',

  // Answers that are not whole
  endedAtLimit: 'La réponse a atteint la limite de longueur du modèle\u00a0: elle est incomplète.',
  endedByFilter: 'Le filtre de contenu du modèle a interrompu la réponse\u00a0: elle est incomplète.',
  endedAtStepLimit: 'L’assistant a atteint sa limite d’étapes avant d’avoir terminé.',
  endedEarly: 'La réponse est peut-être incomplète. Le modèle a donné ce motif d’arrêt\u00a0: {reason}.',
  modelLength:
    'Cette réponse a atteint sa limite de longueur et a été tronquée. Si elle préparait des actions, aucune n’a été exécutée.',
  modelRefused: 'L’assistant a refusé de terminer cette réponse. S’il préparait des actions, aucune n’a été exécutée.',
  modelCutOff: 'Cette réponse s’est terminée trop tôt. Si elle préparait des actions, aucune n’a été exécutée.',
  modelEmpty: 'L’assistant n’a donné aucune réponse.',
  modelTimeout: 'L’assistant a mis trop de temps à répondre.',
  modelBusy: 'L’assistant est occupé ou a atteint sa limite d’utilisation. Patientez un moment, puis réessayez.',
  modelContextFull: 'Cette conversation est trop longue pour l’assistant. Commencez une nouvelle conversation.',

  // Errors of tools that run in the page
  runUnknownTool: 'Aucun outil ne s’appelle «\u00a0{name}\u00a0».',
  runBadArgument: '{field}\u00a0: {cause}',
  runArgumentsNotObject: 'Les arguments doivent former un objet.',
  runDenied: 'Cette action n’est pas autorisée.',
  runBlocked: 'Cette action est bloquée.',
  runBlockedBecause: 'Cette action est bloquée\u00a0: {cause}',
  runUnchecked: 'La vérification n’a pas pu être faite.',
  runSecretNeeded: 'La valeur de {field} est masquée et n’a pas été conservée. Saisissez-la à nouveau.',
  runLocked: '{field} ne peut pas être modifié.',
  runBadPayload: '{field} n’est pas du type demandé.',
  runUnknownRequest: 'Cette demande n’est pas enregistrée\u00a0: rien n’a été exécuté. Refaites votre demande.',
  runUnanswered: 'La décision omet «\u00a0{id}\u00a0». Répondez à chaque appel de la demande.',
  runIdReused: 'Le serveur a réutilisé l’identifiant «\u00a0{id}\u00a0»\u00a0: cet appel n’a donc pas été exécuté.',
  runIdTaken: 'L’appel «\u00a0{id}\u00a0» est déjà enregistré avec un autre outil ou d’autres arguments.',
  runRecordGone: 'L’enregistrement de cet appel a été supprimé.',
  runBusy: 'Cette conversation s’est poursuivie ailleurs. Renvoyez votre message.',
  runTooManySteps: 'L’assistant s’est arrêté après {limit} étapes sans avoir terminé.',
  runTooManyCalls: 'L’assistant a proposé plus de {limit} appels à la fois. Aucun n’a été exécuté.',
  runCannotResume: 'Ce serveur ne peut pas recevoir le résultat d’un outil de la page.',
};
