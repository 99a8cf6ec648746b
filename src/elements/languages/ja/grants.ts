/** Japanese for "Don't ask again". The translation is model-made. */
export const grants = {
  grantOffer: 'この会話では今後確認しない',
  grantScope: 'このツールは今後、値にかかわらずすぐに実行されます。あとで取り消せます。',
  grantUsed: '許可済みのため確認なし',
  grantsHeading: '確認なしで実行されるツール',
  grantHolds: '{title} は確認なしで実行されます。',
  grantRevoke: '取り消す',
  grantRevoked: '{title} は今後、実行前に確認されます。',
  grantNotRevoked: '取り消せなかったため、引き続き確認なしで実行される可能性があります。もう一度お試しください。',
  grantsUnknown: '確認なしで実行されるツールを取得できませんでした。',
};
