/** @import {} from 'tool-confirmation' */
const card = document.querySelector('tool-confirmation');
const chat = document.querySelector('assistant-chat');
const output = document.querySelector('output');
if (!card || !chat || !output) throw new Error('The page lacks an element.');

card.addEventListener('confirm', ({ detail: { requestId, tools, configsJson } }) => {
  card.outcomes = tools.map((key) => ({ requestId, key, status: 'succeeded', text: `Ran ${configsJson}` }));
});
card.addEventListener('cancel', ({ detail }) => (output.value = `${detail.requestId} ${detail.cause}`));
chat.addEventListener('assistant-status', ({ detail }) => (output.value = `${detail.name} ${detail.status}`));
