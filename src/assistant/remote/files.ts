import { byteLengthOf, sizeProblem, typeProblem } from '../../model/file-checks.js';
import type { AttachedFile, FileLimits } from '../../model/files.js';
import type { Transport } from '../../model/transport.js';
import { UserFacingError } from '../../model/user-facing-error.js';
import { LONGEST_TIMER } from '../shared/time-limit.js';

async function limitsOf({ acceptsFiles = true }: Transport, timeout: number): Promise<FileLimits | undefined> {
  const signal = AbortSignal.timeout(Math.min(Math.ceil(timeout), LONGEST_TIMER));
  const accepts = typeof acceptsFiles === 'function' ? await acceptsFiles({ signal, keepAlive() {} }) : acceptsFiles;
  return accepts === true ? undefined : accepts || { accept: [] };
}

/** Refuses a message with a file that the agent would not get, before any of it is stored or sent. */
export async function refuseFiles(
  { transport, timeout }: { transport: Transport; timeout: number },
  files: readonly AttachedFile[] = [],
): Promise<void> {
  const limits = files.length > 0 && (await limitsOf(transport, timeout));
  if (!limits) return;
  const sizes = files.map(({ data }) => byteLengthOf(data));
  for (const [index, file] of files.entries()) {
    const problem =
      typeProblem(file, limits) ?? sizeProblem({ ...file, size: sizes[index]! }, sizes.slice(0, index), limits);
    if (problem) throw new UserFacingError(problem, { refused: true });
  }
}
