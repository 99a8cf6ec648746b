/** Whose work a fault came from. What is not known, or does not apply, is empty. */
export interface ErrorContext {
  user: string;
  conversationId: string;
  callId?: string;
}

/** Passes faults on to the host. It never throws. */
export interface Reporter {
  onError(error: unknown, context?: Partial<ErrorContext>): void;
}

/** A copy whose `onError` adds this context. */
export function reportingAs<T extends Reporter>(reporter: T, context: Partial<ErrorContext>): T {
  const onError: Reporter['onError'] = (error, more) => reporter.onError(error, { ...context, ...more });
  return { ...reporter, onError };
}
