/** Japanese for LangGraph's errors. The translation is model-made. */
export const langGraph = {
  langGraphThreadLost: 'この会話はサーバーに残っていないため、アシスタントは最初からやり直します。',
  langGraphRunFailed: 'アシスタントは完了する前に失敗しました。',
  langGraphBreakpoint: 'アシスタントは {name} の前のブレークポイントで停止しました。このチャットでは応答できません。',
  langGraphUnnamedPause: 'サーバーがこの質問に ID を付けていないため、安全に応答できません。',
  langGraphAnswerRefused: 'アシスタントがこの選択を許可していないため、何も送信されませんでした。',
};
