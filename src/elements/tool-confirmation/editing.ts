// What a card needs only for a call that has a schema, choices or an edit.
export { CardForms } from './card-forms.js';
export { isCardOutdated, isOutdated, renderChanges, renderEditNotes } from './edit-notes.js';
