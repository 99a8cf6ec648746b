/** The second click of a double click may have been aimed at what was here before. */
export function onFirstClick(work: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) work();
  };
}
