// The inline embed of its README, with Markdown and the default sanitiser. It gets the deltas under its own event
// names: through its parseSSEEvent hook it would draw for each delta, not each frame.
import { createAgentExperience, DEFAULT_WIDGET_CONFIG, markdownPostprocessor } from '@runtypelabs/persona';
import styles from '@runtypelabs/persona/widget.css';

document.head.appendChild(document.createElement('style')).textContent = styles;
const root = document.querySelector('#root');
root.style.cssText = 'width:800px;height:660px';
createAgentExperience(root, {
  ...DEFAULT_WIDGET_CONFIG,
  apiUrl: '/chat-persona',
  launcher: { enabled: false, fullHeight: true },
  postprocessMessage: ({ text }) => markdownPostprocessor(text),
  initialMessages: window.HISTORY.map(({ role, text }, index) => ({
    id: `h${index}`,
    role,
    content: text,
    createdAt: new Date(index * 1000).toISOString(),
  })),
});
