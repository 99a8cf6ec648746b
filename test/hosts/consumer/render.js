import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { AssistantChat } from 'tool-confirmation/react';

console.log(renderToString(createElement(AssistantChat, { id: 'help', endpoint: '/api/agent' })));
