// The pages router runs a page's module, and so defines the tags, before it makes its root.
import 'tool-confirmation/jsx';

export { Shop as default } from '../shop';
