/** Selects a value that is one line, so that typing replaces it. A longer text is more often amended. */
export function selectOneLine(control: Element): void {
  if (!control.matches('textarea, .form-secret')) return;
  const box = control as HTMLTextAreaElement;
  if (box.ariaMultiLine !== 'true' || /^.{0,80}$/.test(box.value)) box.select();
}

/** What takes the focus for a field: the first control of a group, and the host's own where that can take it. */
export function controlIn(field: HTMLElement): HTMLElement {
  const first = (parent: Element, selector: string): HTMLElement | null => parent.querySelector(selector);
  if (field.matches('.form-host')) {
    const given = field.querySelector('slot')!.assignedElements({ flatten: true });
    const all = given.flatMap((element) => [element, ...element.querySelectorAll('*')]) as HTMLElement[];
    return (
      all.find((element) => element.tabIndex >= 0 && element.offsetWidth && !element.matches(':disabled')) ?? field
    );
  }
  if (!field.matches('[role=group]')) return field;
  const control = first(field, 'input, textarea, select.input, .form-host') ?? first(field, 'select, button');
  return control ? controlIn(control) : field;
}
