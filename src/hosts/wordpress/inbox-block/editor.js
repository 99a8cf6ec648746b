// The block's face in the editor. It is a form and not the live inbox, so that editing a page can approve nothing.
(({ blockEditor, blocks, components, element: { createElement }, i18n: { __ } }) => {
  function Edit({ attributes, setAttributes }) {
    const theme = createElement(components.SelectControl, {
      label: __('Theme', 'tool-confirmation'),
      value: attributes.theme,
      options: [
        { value: '', label: __('As the visitor prefers', 'tool-confirmation') },
        { value: 'light', label: __('Light', 'tool-confirmation') },
        { value: 'dark', label: __('Dark', 'tool-confirmation') },
      ],
      onChange: (value) => setAttributes({ theme: value }),
    });
    const placeholder = {
      icon: 'yes-alt',
      label: __('Approval inbox', 'tool-confirmation'),
      instructions: __('Each signed-in user sees here what waits for their role.', 'tool-confirmation'),
    };
    return createElement('div', blockEditor.useBlockProps(), createElement(components.Placeholder, placeholder, theme));
  }

  blocks.registerBlockType('tool-confirmation/inbox', { edit: Edit, save: () => null });
})(window.wp);
