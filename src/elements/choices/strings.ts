export const strings = {
  choicesHint: 'Type to search',
  choicesOpen: 'Show the choices',
  choicesSearching: 'Searching…',
  choicesNone: 'Nothing matches.',
  choicesCount: { one: '{n} choice', other: '{n} choices' },
  choicesMore: 'Type more to narrow the list.',
  choicesFailed: 'The search failed.',
  choicesRetry: 'Search again',
  choicesPicked: 'Chosen: {choice}',
  choicesNotPicked: 'Choose from the list.',
};
