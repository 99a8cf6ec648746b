import type { JsonObject } from '../../model/json/json.js';
import type { ToolPresentation } from '../../model/request/request.js';
import { checkedLater, objectOf, textOf } from '../wire.js';

/** The title and formats that the metadata of `TOOL_CALL_START` gives a call, as this package's server does. */
export function headingOf({ metadata }: JsonObject): Pick<ToolPresentation, 'title' | 'formats'> {
  const { title, formats } = objectOf(objectOf(metadata).confirmation);
  return checkedLater({ ...(textOf(title) && { title }), ...(formats && { formats }) });
}
