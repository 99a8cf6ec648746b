// First, because the elements that are already in the page start as soon as their tags are defined.
import './hosts/expect-react.js';

export * from './index.js';
