export const strings = {
  contentCode: 'Code',
  contentTable: 'Table',
  contentTask: 'Done',
  contentImageNotLoaded: 'Image not loaded:',
};
