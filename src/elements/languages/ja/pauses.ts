/** Japanese for pauses that cannot be answered. The translation is model-made. */
export const pauses = {
  callLeftOpen:
    'アシスタントは {name} で停止し、結果を返しませんでした。このチャットでは返せない応答を待っている可能性があります。',
  pauseUnknown:
    'アシスタントは、このチャットでは返せない応答（{name}）を待っているため、何も送信しませんでした。{detail}',
  pausesUnnamed: 'アシスタントからの複数の質問を区別できないため、承認できません。1件ずつ依頼してください。',
};
