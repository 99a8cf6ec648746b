// The block's face in the editor. It is a form and not the live chat, so that editing a page can run no tool.
(({ blockEditor, blocks, components, element, i18n }) => {
  const { Flex, Placeholder, SelectControl, TextareaControl, TextControl, ToggleControl } = components;
  const { createElement } = element;
  const { __ } = i18n;

  // A switch is stored as the text that its attribute gets.
  const Switch = ({ label, value, onChange }) =>
    createElement(ToggleControl, { label, checked: !!value, onChange: (isOn) => onChange(isOn ? 'true' : '') });

  const FIELDS = {
    heading: [TextControl, { label: __('Heading', 'tool-confirmation') }],
    greeting: [TextControl, { label: __('Greeting', 'tool-confirmation') }],
    suggestions: [TextareaControl, { label: __('Suggested prompts, one a line', 'tool-confirmation'), rows: 3 }],
    theme: [
      SelectControl,
      {
        label: __('Theme', 'tool-confirmation'),
        options: [
          { value: '', label: __('As the visitor prefers', 'tool-confirmation') },
          { value: 'light', label: __('Light', 'tool-confirmation') },
          { value: 'dark', label: __('Dark', 'tool-confirmation') },
        ],
      },
    ],
    mode: [
      SelectControl,
      {
        label: __('Place', 'tool-confirmation'),
        options: [
          { value: '', label: __('Here in the page', 'tool-confirmation') },
          { value: 'launcher', label: __('Behind a floating button', 'tool-confirmation') },
        ],
      },
    ],
    history: [Switch, { label: __('Show earlier conversations', 'tool-confirmation') }],
    attachments: [Switch, { label: __('Let visitors attach images and PDFs', 'tool-confirmation') }],
    feedback: [Switch, { label: __('Show thumbs on answers', 'tool-confirmation') }],
    'conversation-id': [TextControl, { label: __('Id of a conversation to open', 'tool-confirmation') }],
  };

  function Edit({ attributes, setAttributes }) {
    const controls = Object.entries(FIELDS).map(([name, [Control, props]]) =>
      createElement(Control, {
        ...props,
        key: name,
        value: attributes[name],
        onChange: (value) => setAttributes({ [name]: value }),
      }),
    );
    const placeholder = {
      icon: 'format-chat',
      label: __('Assistant chat', 'tool-confirmation'),
      instructions: __(
        'Visitors see the chat here. Its server is set under Settings → Tool Confirmation.',
        'tool-confirmation',
      ),
      isColumnLayout: true,
    };
    const form = createElement(Flex, { direction: 'column', align: 'stretch' }, controls);
    return createElement('div', blockEditor.useBlockProps(), createElement(Placeholder, placeholder, form));
  }

  blocks.registerBlockType('tool-confirmation/chat', { edit: Edit, save: () => null });
})(window.wp);
