export const strings = {
  valueYes: 'Yes',
  valueNo: 'No',
  valueNull: 'null',
  valueEmptyText: 'Empty text',
  valueEmptyList: 'Empty list',
  valueEmptyGroup: 'No values',
  moreCharacters: { one: 'Show {n} more character', other: 'Show {n} more characters' },
  moreItems: { one: 'Show {n} more item', other: 'Show {n} more items' },
  showLess: 'Show less',
  chunkFailed: 'A part of this widget could not be loaded. Check your connection.',
  chunkGone: 'A part of this widget is missing, as happens when a site is updated. Reload the page.',
  tryAgain: 'Try again',
};
