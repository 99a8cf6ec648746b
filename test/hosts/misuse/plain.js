const chat = document.createElement('assistant-chat');
const card = document.createElement('tool-confirmation');

chat.protocol = 'adk';
chat.protocol = 'smtp'; // wrong
chat.addEventListener('assistant-status', ({ detail }) => detail.state); // wrong
card.request = { tools: 1 }; // wrong
card.addEventListener('confirm', ({ detail }) => detail.toolz); // wrong
