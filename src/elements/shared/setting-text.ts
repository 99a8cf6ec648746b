/** A setting as text. A host may give a URL or a number where text is meant. */
export const settingText = (value: unknown): string => String((value as string | null) ?? '').trim();
