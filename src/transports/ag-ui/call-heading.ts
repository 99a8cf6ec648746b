import type { JsonObject } from '../../model/json/json.js';
import type { CallHeading } from '../../model/transport.js';
import { checkedLater, objectOf, textOf } from '../wire.js';

export const readHeading = ({ title, formats }: JsonObject): CallHeading =>
  checkedLater({ ...(textOf(title) && { title }), ...(formats && { formats }) });

/** The title and formats that the metadata of `TOOL_CALL_START` gives a call, as this package's server does. */
export const headingOf = ({ metadata }: JsonObject): CallHeading =>
  readHeading(objectOf(objectOf(metadata).confirmation));
