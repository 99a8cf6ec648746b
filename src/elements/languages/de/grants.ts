/** German for "Don't ask again". The translation is model-made. */
export const grants = {
  grantOffer: 'In dieser Unterhaltung nicht mehr fragen',
  grantScope: 'Weitere Aufrufe dieses Werkzeugs laufen dann sofort, mit beliebigen Werten. Sie können das widerrufen.',
  grantUsed: 'Ohne Nachfrage, wie von Ihnen erlaubt',
  grantsHeading: 'Läuft ohne Nachfrage',
  grantHolds: '{title} läuft ohne Nachfrage.',
  grantRevoke: 'Widerrufen',
  grantRevoked: '{title} fragt wieder zuerst nach.',
  grantNotRevoked:
    'Der Widerruf ist fehlgeschlagen, daher läuft dies womöglich weiter ohne Nachfrage. Versuchen Sie es erneut.',
  grantsUnknown: 'Was ohne Nachfrage läuft, ließ sich nicht prüfen.',
};
