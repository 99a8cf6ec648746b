export const strings = {
  openChat: 'Open the chat',
  openChatWaiting: { one: 'Open the chat. {n} action needs your OK', other: 'Open the chat. {n} actions need your OK' },
  closeChat: 'Close the chat',
};
