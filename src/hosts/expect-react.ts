import { HydratedElement } from '../elements/shared/hydrated-element.js';

HydratedElement.expectsReact = true;
