export const strings = {
  attach: 'Attach files',
  attachedFiles: 'Attached files',
  attachRemove: 'Remove {name}',
  attachDrop: 'Drop files here',
  fileUnnamed: 'File',
  fileImage: 'Image',
  fileDownload: 'Download {name}',
  fileUnavailable: 'Not available here',
};
