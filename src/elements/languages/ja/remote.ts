/** Japanese for a server in front of someone else's agent. The translation is model-made. */
export const remote = {
  runAgentHeld: '承認待ちの操作があります。決定を待つか、操作を取り下げてから、メッセージを送信してください。',
  runAgentBusy: 'アシスタントはこの会話をまだ処理しています。しばらくしてからもう一度お試しください。',
  runAgentFailed: 'アシスタントに接続できなかったか、リクエストが受け付けられませんでした。',
  runAgentActed:
    '応答が途切れ、アシスタントがすでに操作を行った可能性があるため、メッセージは再送信されませんでした。確認してから、もう一度入力してください。',
  runAgentNoExplain: 'このアシスタントは選択内容を説明できません。チャットで質問してください。',
  runHeldBack: 'まだ実行されていません。このリクエストの他の操作が決定されるまで待機します。',
  runNeedsOther: '必要な操作が承認されなかったため、実行されませんでした。',
};
