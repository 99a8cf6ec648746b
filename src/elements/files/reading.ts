// Turns what the person or the host picked into files that the backend takes.
import { byteLengthOf, isBase64, realTypeOf, sizeProblem, typeProblem } from '../../model/file-checks.js';
import type { AttachedFile, FileLimits } from '../../model/files.js';
import { localized } from '../../model/files.strings.js';
import type { LocalizedText } from '../../model/localized-text.js';
import type { Transport } from '../../model/transport.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';

const ASKING_MS = 15_000;

/** What an empty `attachments` attribute stands for. */
const IMAGES_AND_PDF = 'image/*,application/pdf';

/** A file from a picker, or one that is already in base64. */
export type PickedFile = Blob | AttachedFile;

/** Who has a say in which files are sent. */
export interface FileRules {
  /** The chat's `attachments`, or `false` where the backend alone decides. */
  attachments?: string | boolean;
  transport(): Promise<Transport>;
}

/** The files that can be sent, and why each of the others cannot. */
export interface FileReading {
  files: AttachedFile[];
  problems: LocalizedText[];
}

/** The `accept` list of an `attachments` value. A framework may write a bare attribute as `true`. */
export function acceptOf(attachments: FileRules['attachments']): string[] {
  const rules = String(attachments).split(/[\s,]+/);
  const listed = rules.filter((rule) => /[./]/.test(rule));
  return listed.length ? listed : IMAGES_AND_PDF.split(',');
}

async function limitsOf(transport: Transport): Promise<FileLimits> {
  const { acceptsFiles = true } = transport;
  const contact = { signal: AbortSignal.timeout(ASKING_MS), keepAlive() {} };
  const said = typeof acceptsFiles === 'function' ? await acceptsFiles.call(transport, contact) : acceptsFiles;
  return said === true ? {} : said || { accept: [] };
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*?;base64,/, ''));
    reader.onerror = () => reject(reader.error!);
    reader.readAsDataURL(blob);
  });
}

function refuse(problem: LocalizedText | undefined): void {
  if (problem) throw new UserFacingError(problem);
}

async function readFile(picked: PickedFile, sizes: number[], limits: FileLimits[]): Promise<AttachedFile> {
  const name = (picked as Partial<File> | null)?.name || 'file';
  const unreadable = (): never => {
    throw new UserFacingError(localized('fileUnreadable', { name }));
  };
  const isBlob = picked instanceof Blob;
  if (!isBlob && !(typeof picked?.data === 'string' && isBase64(picked.data))) unreadable();
  const [backend] = limits as [FileLimits];
  if (backend.accept?.length === 0) refuse(localized('fileNone', { name }));
  // Before it is read, since it may be far too large for that.
  refuse(sizeProblem({ name, size: isBlob ? picked.size : byteLengthOf(picked.data) }, sizes, backend));

  const data = isBlob ? await base64Of(picked).catch(unreadable) : picked.data;
  const mediaType = realTypeOf({ mediaType: (isBlob ? picked.type : picked.mediaType) ?? '', data });
  for (const each of limits) refuse(typeProblem({ name, mediaType }, each));
  return { name, mediaType, data };
}

/** Reads files that are to join those that are `held`. It never rejects. */
export async function readFiles(
  picked: readonly PickedFile[],
  rules: FileRules,
  held: readonly AttachedFile[] = [],
): Promise<FileReading> {
  const reading: FileReading = { files: [], problems: [] };
  const note = (error: unknown): undefined => void reading.problems.push(textOfError(error));
  const backend = await rules.transport().then(limitsOf).catch(note);
  if (!backend) return reading;
  const { attachments } = rules;
  const limits = attachments === false ? [backend] : [backend, { accept: acceptOf(attachments) }];
  for (const file of picked) {
    const sizes = [...held, ...reading.files].map(({ data }) => byteLengthOf(data));
    await readFile(file, sizes, limits).then((read) => reading.files.push(read), note);
  }
  return reading;
}
