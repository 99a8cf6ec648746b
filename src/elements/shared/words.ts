export const words = {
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
  tryAgain: 'Try again',
};
