import * as z from 'zod/mini';

// Built when first needed, which on a first visit is never.
const schema = z.lazy(() =>
  z.object({
    /** The conversation that the draft and the position belong to, where a backend says whose that is. */
    owner: z.string(),
    /** The backend's mark of who typed a draft that has no conversation yet. */
    author: z.optional(z.string()),
    /** When a draft is dropped, where nothing tells whose it is. */
    expiresAt: z.optional(z.number()),
    draft: z.string(),
    /** Whether the launcher's panel is open, once the person has opened or closed it. */
    open: z.optional(z.boolean()),
    /** The first entry drawn and the offset from it, where the person has scrolled away from the end. */
    position: z.optional(z.object({ first: z.number(), top: z.number() })),
  }),
);

/** How the person left a chat in this tab. */
export type LeftView = z.infer<typeof schema>;

const keyOf = (storageName: string): string => `${storageName}:view`;

/** Gives nothing where storage is blocked, or holds nothing that can be read. */
export function loadView(storageName: string): LeftView | undefined {
  try {
    const text = sessionStorage.getItem(keyOf(storageName));
    return text === null ? undefined : schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function saveView(storageName: string, view: LeftView): void {
  try {
    sessionStorage.removeItem(keyOf(storageName));
    if (view.draft || view.open !== undefined || view.position)
      sessionStorage.setItem(keyOf(storageName), JSON.stringify(view));
  } catch {
    // Storage is blocked or full, and the chat goes on without it.
  }
}
