export const strings = {
  copy: 'Copy',
  copyDone: 'Copied',
  copyFailed: 'Could not copy',
};
