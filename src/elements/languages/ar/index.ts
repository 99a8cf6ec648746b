import { approval } from './approval.js';
import { card } from './card.js';
import { chat } from './chat.js';
import { errors } from './errors.js';
import { form } from './form.js';
import { remote } from './remote.js';
import { server } from './server.js';
import { grants } from './grants.js';
import { history } from './history.js';
import { inbox } from './inbox.js';
import { pauses } from './pauses.js';
import { langGraph } from './langgraph.js';

/** Arabic. The translation is model-made. */
export const strings = {
  ...chat,
  ...card,
  ...form,
  ...errors,
  ...server,
  ...remote,
  ...history,
  ...inbox,
  ...grants,
  ...langGraph,
  ...pauses,
  ...approval,
};
