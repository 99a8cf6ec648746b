import vue from '@vitejs/plugin-vue';

const isCustomElement = (tag) => ['assistant-chat', 'tool-confirmation'].includes(tag);

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement } } })] };
