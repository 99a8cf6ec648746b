export const strings = {
  checkWarning: 'The backend may refuse this:',
  youChanged: 'You changed {label} from {before} to {after}',
  youSet: 'You set {label} to {after}',
  youRemoved: 'You removed {label}, which was {before}',
  valueUnread: '{label} cannot be read.',
  secretNotKept: 'What you typed in a hidden field was not kept. Type it again.',
};
