import { checkSections } from '../../model/answer/answer-check.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import type { Composition, Inquiry } from '../answers/inquiry.js';
import { localized } from '../answers/strings.js';
import type { Reporter } from '../shared/reporter.js';
import { throwAdvice } from './model-faults.js';
import { watchModel } from './model-timeout.js';
import type { Provider } from './provider.js';

/** Has the provider word an answer, within its time limit. */
export async function compose(provider: Provider, reporter: Reporter, inquiry: Inquiry): Promise<Composition> {
  const watch = watchModel(provider, inquiry.signal, reporter);
  try {
    if (!provider.compose) throw new TypeError(`The provider "${provider.name}" has no compose() method.`);
    const composed = await watch.wait(provider.compose({ ...inquiry, signal: watch.signal }));
    const sections = checkSections(composed.sections, 'sections');
    if (!sections.length) throw new TypeError(`The provider "${provider.name}" composed no section.`);
    return { sections, usage: composed.usage };
  } catch (error) {
    watch.signal.throwIfAborted();
    throwAdvice(reporter, error);
    reporter.onError(error);
    throw new UserFacingError(localized('explainProviderFailed', { provider: provider.name }));
  } finally {
    watch.end();
  }
}
