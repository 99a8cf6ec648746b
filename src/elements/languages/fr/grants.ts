/** French for "Don't ask again". The translation is model-made. */
export const grants = {
  grantOffer: 'Ne plus demander dans cette conversation',
  grantScope:
    'Les prochains appels de cet outil s’exécuteront aussitôt, quelles que soient les valeurs. Vous pouvez révoquer ce choix.',
  grantUsed: 'Sans confirmation, comme vous l’avez autorisé',
  grantsHeading: 'S’exécute sans confirmation',
  grantHolds: '{title} s’exécute sans confirmation.',
  grantRevoke: 'Révoquer',
  grantRevoked: '{title} demandera de nouveau confirmation.',
  grantNotRevoked: 'La révocation a échoué, l’outil peut donc encore s’exécuter sans confirmation. Réessayez.',
  grantsUnknown: 'Impossible de vérifier ce qui s’exécute sans confirmation.',
};
