export const words = {
  copy: 'Copy',
  copyDone: 'Copied',
  copyFailed: 'Could not copy',
};
