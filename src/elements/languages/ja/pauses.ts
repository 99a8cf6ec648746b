/** Japanese for pauses that cannot be answered. The translation is model-made. */
export const pauses = {
  pauseUnknown:
    'アシスタントは、このチャットでは返せない応答（{name}）を待っているため、何も送信しませんでした。{detail}',
  pausesUnnamed: 'アシスタントからの複数の質問を区別できないため、承認できません。1件ずつ依頼してください。',
};
