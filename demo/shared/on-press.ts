/**
 * Starts `work` once for each press of a button. It passes over the second click of a double click, which may have been
 * aimed at what was there before, and any press while the work still goes on.
 */
export function onPress(button: HTMLElement, work: () => unknown): void {
  let isWorking = false;
  button.addEventListener('click', async ({ detail }) => {
    if (detail > 1 || isWorking) return;
    isWorking = true;
    try {
      await work();
    } finally {
      isWorking = false;
    }
  });
  button.addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  });
}
