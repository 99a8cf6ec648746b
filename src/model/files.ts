/** What is known of a file without its bytes. */
export interface FileLabel {
  name: string;
  mediaType: string;
}

/** A file that the person attached to a message. */
export interface AttachedFile extends FileLabel {
  /** Its bytes, in base64. */
  data: string;
}

/** A file that a backend sends for the person: its bytes in base64, or its address, which may be a `data:` URL. */
export interface SentFile extends Partial<AttachedFile> {
  url?: string;
}

/** Which files a backend takes. */
export interface FileLimits {
  /** Media types, such as `image/png` or `image/*`. By default any. */
  accept?: readonly string[];
  /** The most that the files of one message may hold together. 10 MiB by default. */
  maxBytes?: number;
}

export const MAX_FILE_BYTES = 10 * 2 ** 20;

export const dataUrlOf = ({ mediaType, data }: Omit<AttachedFile, 'name'>): string =>
  `data:${mediaType};base64,${data}`;

/** A message's file as a page knows it. After a reload, or in another tab, only its label is left. */
export type KnownFile = FileLabel & Partial<AttachedFile>;

export const hasBytes = (file: KnownFile): file is AttachedFile => file.data !== undefined;

/** A quick look at a result's text, which spares most pages the code that reads files out of it. */
export const mayEmbedFiles = (text = ''): boolean => /;base64,|(mime|media)_?type/i.test(text);

/** A file without its bytes, as web storage may hold it. */
export function labelOf<Held extends SentFile>(file: Held): Held {
  return { ...file, data: undefined, url: /^\s*data:/i.test(file.url ?? '') ? undefined : file.url };
}
