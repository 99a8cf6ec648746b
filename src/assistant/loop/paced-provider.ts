import { valueText } from '../../model/card/bindings.js';
import type { Pacing } from '../shared/pacing.js';
import type { Provider, ProviderEvent } from './provider.js';

/** What even the smallest piece of a reply counts for, so that endless empty ones end too. */
const SMALLEST_PIECE = 8;

function sizeOf(event: ProviderEvent, streamed: ReadonlySet<string | undefined>): number {
  if ('delta' in event) return event.delta?.length ?? 0;
  return event.type === 'call' && !streamed.has(event.id) ? valueText(event.args).length : 0;
}

/** A provider that gets no further ahead than its reader allows, and whose replies have a limit. */
export function paced(provider: Provider, pacing: Pacing): Provider {
  const respond: Provider['respond'] = async function* (prompt) {
    const streamed = new Set<string>();
    let size = 0;
    for await (const event of provider.respond(prompt)) {
      size += Math.max(sizeOf(event, streamed), SMALLEST_PIECE);
      pacing.checkSize(size);
      if (event.type === 'call-delta') streamed.add(event.id);
      yield event;
      await pacing.room();
    }
  };
  return {
    ...provider,
    name: provider.name,
    timeout: provider.timeout,
    compose: provider.compose?.bind(provider),
    respond,
  };
}
