import { localizerFor } from './localized-text.js';

export const strings = {
  notJson: '{field} is not valid JSON: unexpected {found} at line {line}, column {column}. Expected {expected}.',
  jsonEndsEarly: '{field} is not valid JSON: it ends too early. Expected {expected}.',
  jsonKeyTwice: '{field} gives "{key}" twice, with different values, at line {line}.',
  notJsonValue: '{field} is {found}, which JSON cannot hold.',
  tooDeep: '{field} is nested more than {limit} levels deep.',
  tooLarge: '{field} is larger than the limit of 8 MiB.',
  tooManyCalls: 'The request has {count} calls. The limit is {limit}.',
  fieldMissing: '{field} is missing.',
  fieldType: '{field} must be {expected}, but is {found}.',
  fieldInvalid: '{field} is not valid.',
  badTime: '{field} must be a date and time with a zone, such as 2030-01-31T12:00:00Z.',
  sameCallId: 'Two calls have the id "{id}".',
  unknownDependency: '{key} depends on "{other}", which is not in the request.',
  dependencyCycle: 'dependsOn goes in a circle: {path}.',
};

export const localized = localizerFor(strings);
