import { localizerFor } from '../model/localized-text.js';

export const strings = {
  typedNothing: 'Enter a value.',
  typedNotNumber: 'Enter a number, such as {example}',
  typedAmbiguous: 'This could mean two numbers. Write {whole} or {decimal}',
  typedReadAs: 'Read as {number}',
  typedReadAsDecimal: 'Read as a decimal, between {low} and {high}',
  typedPartOfDate: 'Finish the date, or choose one that exists.',
  typedYear: 'Write the year with four digits.',
  typedOtherCurrency: 'This amount is in {currency}. Enter it in that currency.',
  typedNameTaken: 'This name is already in use.',
};

export const localized = localizerFor(strings);
