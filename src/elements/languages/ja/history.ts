/** Japanese for the list of conversations, and for other devices. The translation is model-made. */
export const history = {
  historyHeading: '会話の履歴',
  historyLoading: '読み込み中…',
  historyEmpty: '会話はここに表示されます。',
  historyMore: 'さらに表示',
  historyUntitled: '無題の会話',
  historyWaiting: '承認が必要です',
  historyOpen: '表示中',
  historyDeleteLabel: '「{title}」を削除',
  historyDeleteQuestion: 'この会話を削除しますか？元に戻すことはできません。',
  historyDeleteWaiting: '承認待ちの操作は実行されません。',
  historyDelete: '削除',
  historyKeep: '残す',
  historyDeleted: '会話を削除しました。',
  conversationNotFound: 'この会話は見つかりませんでした。',
  conversationBusy: 'この会話はまだ処理中です。終了してから削除してください。',
  decidedBefore: 'これはすでに別の場所で決定されていました。',
};
