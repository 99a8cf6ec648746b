/** Waits for some milliseconds, or until `sooner` settles. It leaves no timer behind to keep the process alive. */
export function pause(ms: number, sooner?: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(end, ms);
    sooner?.then(end, end);
  });
}
