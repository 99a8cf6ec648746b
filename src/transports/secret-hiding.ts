import type { Decision } from '../model/request/decision.js';
import type { TransportEvent } from '../model/transport.js';
import { UserFacingError } from '../model/user-facing-error.js';
import { localized } from './strings.js';
import type { Exchange } from './secrets/echoes.js';

const sendsSecret = ({ approved, maskedConfig, maskedPayload }: Decision): boolean =>
  approved && !!(maskedConfig ?? maskedPayload);

/**
 * Runs the exchange that sends these decisions, and hides the secrets that the person typed wherever the backend repeats
 * them, since the transcript is stored. Few decisions hold one, so that code is fetched first, or else nothing is sent.
 */
export async function* withSecretsHidden(decisions: Decision[], exchange: Exchange): AsyncGenerator<TransportEvent> {
  if (!decisions.some(sendsSecret)) return void (yield* exchange());
  const { withoutEchoes } = await import('./secrets/echoes.js').catch(() => {
    throw new UserFacingError(localized('httpUnreachable'), { refused: true });
  });
  yield* withoutEchoes(decisions, exchange);
}
