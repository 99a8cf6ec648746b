export const words = {
  contentCode: 'Code',
  contentTable: 'Table',
  contentTask: 'Done',
  contentImageNotLoaded: 'Image not loaded:',
};
