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
