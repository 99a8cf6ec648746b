/** Spanish for "Don't ask again". The translation is model-made. */
export const grants = {
  grantOffer: 'No volver a preguntar en esta conversación',
  grantScope:
    'Las próximas llamadas a esta herramienta se ejecutarán de inmediato, con cualquier valor. Se puede revocar.',
  grantUsed: 'Sin preguntar, según el permiso dado',
  grantsHeading: 'Se ejecuta sin preguntar',
  grantHolds: '{title} se ejecuta sin preguntar.',
  grantRevoke: 'Revocar',
  grantRevoked: '{title} volverá a preguntar antes.',
  grantNotRevoked: 'No se pudo revocar, así que puede seguir ejecutándose sin preguntar. Hay que intentarlo de nuevo.',
  grantsUnknown: 'No se pudo comprobar qué se ejecuta sin preguntar.',
};
